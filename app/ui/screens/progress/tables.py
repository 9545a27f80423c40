"""The figures under the habits: every kind of error, openings, motifs and endgames."""

from collections import defaultdict

import chess

from app.browser.dom import Element, el
from app.coach.diagnosis import Case, Line, Measure, Played
from app.coach.planning import nearest_theme
from app.controllers.progress import ProgressController
from app.drawing.sprite import piece_image
from app.train.modes import Mode
from app.ui import routes
from app.ui.context import App
from app.ui.screens.progress.evidence import Evidence
from app.ui.screens.progress.habits import train_button, trend_bars
from app.wording.habits import detail_title, habit_title
from app.wording.status import side_name

_MOST_ROWS = 10


def _table(
    headings: tuple[str, ...], rows: list[tuple[Element | str | None, ...]], kind: str = "errors"
) -> Element | None:
    head = el("tr", *(el("th", text or el("span.unseen", "Practice"), scope="col") for text in headings))
    body = (
        el("tr", el("th", name, scope="row"), *(el("td", cell) for cell in cells)) for name, *cells in rows
    )
    return el(f"table.figures.own-figures.{kind}", el("thead", head), el("tbody", *body)) if rows else None


def all_habits(app: App, progress: ProgressController, evidence: Evidence) -> Element | None:
    def row(measure: Measure) -> tuple[Element | str | None, ...]:
        title, trend = habit_title(measure.habit), progress.trend(measure)
        return (
            title,
            evidence.figure(f"{len(measure.cases):,} of {len(measure.games):,}", title, measure.cases),
            f"{measure.usual:,.0f}",
            trend_bars(trend) if trend else None,
            train_button(app, measure),
        )

    measures = sorted(progress.diagnosis.measures.values(), key=lambda measure: -measure.cost)
    return _table(
        ("In how many games", "You", "Peers", "Trend", ""), [row(each) for each in measures if each.games]
    )


def openings(lines: dict[Line, list[Played]], evidence: Evidence) -> Element | None:
    def row(line: Line, games: list[Played]) -> tuple[Element | str, ...]:
        side = f" as {side_name(line.color)}"
        name = el(
            "span", piece_image(chess.Piece(chess.PAWN, line.color)), line.opening, el("span.unseen", side)
        )
        results = {
            word: [game for game in games if game.findings.score == score]
            for word, score in (("won", 1), ("drawn", 0.5), ("lost", 0))
        }
        figures = (
            evidence.figure(str(len(each)), f"{line.opening}{side}, {word}", each)
            for word, each in results.items()
        )
        return name, *figures, f"{sum(game.findings.score for game in games) / len(games):.0%}"

    rows: list[tuple[Element | str | None, ...]] = [row(*item) for item in list(lines.items())[:_MOST_ROWS]]
    return _table(("Opening", "Won", "Drawn", "Lost", "Score"), rows, "own-openings")


def by_detail(heading: str, measure: Measure, otherwise: str, evidence: Evidence) -> Element | None:
    """`otherwise` is the theme, if any, that trains a detail with no puzzles of its own."""
    cases: dict[str, list[Case]] = defaultdict(list)
    for case in measure.cases:
        if case.moment.detail:
            cases[case.moment.detail].append(case)

    def row(detail: str) -> tuple[Element | str | None, ...]:
        title, theme = detail_title(detail), nearest_theme(detail) or otherwise
        train = el(
            "a.button", "Train", href=routes.Puzzles(Mode.THEME, theme).link, aria_label=f"Train: {title}"
        )
        return title, evidence.figure(str(len(cases[detail])), title, cases[detail]), train if theme else None

    return _table(
        (heading, "Games", ""), [row(detail) for detail, _ in measure.details.most_common(_MOST_ROWS)]
    )
