"""How the person is doing: ratings, how games are lost, and results by opening."""

from collections.abc import Sequence

import chess

from app.browser.dom import Element, el
from app.core.positions import side_name
from app.drawing.sprite import piece_image
from app.game.result import Fate, Reason
from app.habits.results import Line, Pool, Results
from app.habits.selection import OwnGame
from app.library.elo import Encounter, Rating
from app.library.ratings import game_ratings
from app.store.profiles import Profile
from app.train.history import History
from app.ui.kit.words import counted
from app.ui.screens.progress.charts import line_chart
from app.ui.screens.progress.evidence import Evidence, games_of

_MOST_POOLS, _MOST_OPENINGS = 2, 8
_RECENT_GAMES = 10
_LOSSES = {
    Reason.CHECKMATE: "By checkmate",
    Reason.TIMEOUT: "On time",
    Reason.RESIGNATION: "By resigning",
    Reason.ABANDONMENT: "By leaving",
}

Row = Sequence[Element | str]


def standing_cards(profile: Profile, results: Results, evidence: Evidence) -> list[Element | None]:
    puzzles, games = History(profile), game_ratings(profile)
    solved = f"{puzzles.solved:,} solved, best streak\u00a0{puzzles.best_streak}"
    return [
        *(_site_rating(*each) for each in list(results.rated.items())[:_MOST_POOLS]),
        _own_rating("Game rating", f"from {counted(len(games), 'rated game')} in Kibitz", games),
        _own_rating("Puzzle rating", solved, puzzles.ratings),
        _accuracy(results.accuracies),
        _losses(results.losses, evidence),
        _openings(results.openings, evidence),
    ]


def _card(title: str, *parts: Element) -> Element:
    return el("section.card", el("h3", title), *parts, aria_label=title)


def _rating(
    title: str, value: str, detail: str, points: Sequence[tuple[float, float]], step: int = 50
) -> Element:
    figure = el("p.rating", el("strong", value), el("span.muted", detail))
    return _card(title, figure, *([line_chart(title, points, step=step)] if len(points) > 1 else ()))


def _site_rating(pool: Pool, games: Sequence[OwnGame]) -> Element:
    points = [(game.summary.started, game.rating or 0) for game in reversed(games)]
    title = f"{pool.site} {pool.speed} rating" if pool.site else f"Rating in your {pool.speed} games"
    return _rating(title, str(games[0].rating), "in your latest game", points)


def _own_rating(title: str, detail: str, history: Sequence[tuple[Encounter, Rating]]) -> Element | None:
    if not history:
        return None
    first, after = history[0]
    points = [(first.time, after.value - after.change), *((each.time, now.value) for each, now in history)]
    return _rating(title, str(history[-1][1]), detail, points)


def _accuracy(points: Sequence[tuple[float, float]]) -> Element | None:
    if len(points) < _RECENT_GAMES:
        return None
    mean = sum(accuracy for _, accuracy in points[-_RECENT_GAMES:]) / _RECENT_GAMES
    return _rating(
        "Accuracy", f"{mean:.0f}%", f"in your last {_RECENT_GAMES} reviewed games", points, step=10
    )


def _table(title: str, headings: Sequence[str], rows: Sequence[Row]) -> Element | None:
    head = el("tr", *(el("th", text, scope="col") for text in headings))
    body = (
        el("tr", el("th", name, scope="row"), *(el("td", cell) for cell in cells)) for name, *cells in rows
    )
    return (
        _card(title, el("table.figures.own-figures", el("thead", head), el("tbody", *body))) if rows else None
    )


def _losses(losses: dict[Reason, list[OwnGame]], evidence: Evidence) -> Element | None:
    def row(reason: Reason, games: list[OwnGame]) -> Row:
        name, share = (
            _LOSSES.get(reason, "By resigning or leaving"),
            len(games) / sum(map(len, losses.values())),
        )
        return (
            name,
            evidence.figure(f"{len(games):,}", f"Lost {name.lower()}", games_of(games)),
            f"{share:.0%}",
        )

    return _table("How you lose", ("Lost", "Games", "Share"), [row(*each) for each in losses.items()])


def _openings(lines: dict[Line, list[OwnGame]], evidence: Evidence) -> Element | None:
    def row(line: Line, games: list[OwnGame]) -> Row:
        side, pawn = f" as {side_name(line.color)}", piece_image(chess.Piece(chess.PAWN, line.color))
        fates = {fate: [game for game in games if game.fate is fate] for fate in Fate}
        return (
            el("span", pawn, line.opening, el("span.unseen", side)),
            *(
                evidence.figure(str(len(each)), f"{line.opening}{side}, {fate}", games_of(each))
                for fate, each in fates.items()
            ),
            f"{(len(fates[Fate.WON]) + len(fates[Fate.DRAWN]) / 2) / len(games):.0%}",
        )

    rows = [row(*each) for each in list(lines.items())[:_MOST_OPENINGS]]
    return _table("Results by opening", ("Opening", "Won", "Drawn", "Lost", "Score"), rows)
