"""The Progress screen: ratings, accuracy, openings and weaknesses."""

import chess

from app.browser.dom import Element, el, fill, release, set_progress
from app.core.tasks import Slot
from app.drawing.sprite import icon, piece_image
from app.library.elo import Encounter, Rating, latest_rating
from app.library.ratings import game_ratings
from app.review import Phase
from app.train.digest import digest_library
from app.train.history import History
from app.train.modes import Mode
from app.train.progress import OpeningRecord, Progress
from app.train.repeats import Repeats
from app.ui import routes
from app.ui.dialogs.own_names import ask_for_names
from app.ui.dialogs.review_all import ReviewAllControl
from app.ui.kit.controls import button
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.progress.charts import line_chart, tally
from app.wording.themes import theme_title

_MOST_OPENINGS = 12
_RECENT_GAMES = 10


class ProgressScreen(Screen[routes.Progress]):
    async def build(self) -> Element:
        self._figures = el("dl.progress-figures")
        self._cards = el("div.progress-cards")
        self._reading = el("progress", max=1, value=0, aria_label="Reading your games", hidden=True)
        self._index = await self.app.library.index()
        self._catching_up = Slot(self.scope)
        identity = self.app.library.identity
        self.scope.watch(self.app.reviews.reviewed, lambda _: self._catching_up.start(self._catch_up()))
        self.scope.watch(identity.changed, lambda: self._catching_up.start(self._catch_up()))
        self._draw()
        self._catching_up.start(self._catch_up())
        choose_names = button("Your names", lambda: ask_for_names(identity, self._index), icon="person")
        actions = el(
            "div.row",
            choose_names if identity.candidates(self._index) else None,
            el("a.button", icon("puzzles"), "Puzzles", href=routes.Puzzles().link),
        )
        return el(
            "div.page.wide",
            el("header.page-head", el("h1", "Progress"), actions),
            self._reading,
            self._figures,
            ReviewAllControl(self).element,
            self._cards,
        )

    async def _catch_up(self) -> None:
        def show(share: float) -> None:
            self._reading.hidden = not share
            set_progress(self._reading, share)

        await digest_library(self.app.library, self.app.openings, on_progress=show)
        self._index = await self.app.library.index()
        show(0)
        self._draw()

    def _draw(self) -> None:
        profile = self.app.profile
        games, puzzles, progress = game_ratings(profile), History(profile), Progress(profile, self._index)
        recent = [accuracy for _, accuracy in progress.accuracies[-_RECENT_GAMES:]]
        repeats = Repeats(profile)
        fill(
            self._figures,
            _figure("Game rating", str(latest_rating(games)), counted(len(games), "rated game")),
            _figure(
                "Puzzle rating",
                str(puzzles.rating),
                f"{puzzles.solved:,} solved, best streak\u00a0{puzzles.best_streak}",
            ),
            _figure(
                "Accuracy",
                f"{sum(recent) / len(recent):.0f}%" if recent else "–",
                f"mean of {counted(len(recent), 'recent game')}" if recent else "no review yet",
            ),
            _figure(
                "Due to repeat",
                str(repeats.count_due(self.app.now())),
                f"{repeats.practised()} of {len(repeats.queue())} practised",
            ),
        )
        accuracy = (
            line_chart("Accuracy", progress.accuracies, step=10, unit="%") if progress.accuracies else None
        )
        release(self._cards)
        fill(
            self._cards,
            _card("Game rating", _rating_chart("Game rating", games), "Finish a game without hints or undo."),
            _card("Puzzle rating", _rating_chart("Puzzle rating", puzzles.ratings), "Solve a rated puzzle."),
            _card("Accuracy over time", accuracy, "Review one of your games."),
            _card("Results by opening", _openings(progress.openings), "Finish a game, or import yours."),
            _card("Mistakes by motif", _motifs(progress), "Reviews show here which tactics cost you most."),
            _card("Mistakes by phase", _phases(progress), "Reviews show here when things go wrong."),
        )


def _figure(name: str, value: str, detail: str) -> Element:
    return el("div.card", el("dt", name), el("dd", el("strong", value), el("span.muted", detail)))


def _card(title: str, content: Element | None, advice: str) -> Element:
    return el(
        "section.card",
        el("h2", title),
        content or el("p.muted.nothing-yet", icon("chart"), f"Nothing yet. {advice}"),
        aria_label=title,
    )


def _rating_chart(label: str, history: list[tuple[Encounter, Rating]]) -> Element | None:
    if not history:
        return None
    points = [(history[0][0].time, Rating().value), *((each.time, rating.value) for each, rating in history)]
    return line_chart(label, points, step=100)


def _train_link(name: str, theme: str) -> Element:
    return el("a.button", "Train", href=routes.Puzzles(Mode.THEME, theme).link, aria_label=f"Train: {name}")


def _motifs(progress: Progress) -> Element | None:
    rows = [
        (theme_title(theme), count, _train_link(theme_title(theme), theme))
        for theme, count in progress.themes.most_common()
    ]
    if others := progress.phases.total() - progress.themes.total():
        drill = el("a.button", "Drill", href=routes.Puzzles(Mode.DUE).link, aria_label="Drill your mistakes")
        rows.append(("No single motif", others, drill))
    return tally("Mistakes by motif", rows) if rows else None


def _phases(progress: Progress) -> Element | None:
    rows = [(phase.title(), progress.phases[phase], _train_link(phase.title(), phase)) for phase in Phase]
    return tally("Mistakes by phase", rows) if progress.accuracies else None


def _openings(records: list[OpeningRecord]) -> Element | None:
    def row(record: OpeningRecord) -> Element:
        side = el("span.unseen", f" as {chess.COLOR_NAMES[record.color].title()}")
        name = el("span", piece_image(chess.Piece(chess.PAWN, record.color)), record.name, side)
        score = f"{100 * (record.wins + record.draws / 2) / record.games:.0f}%"
        figures = (record.wins, record.draws, record.losses, score)
        return el("tr", el("th", name, scope="row"), *(el("td", str(figure)) for figure in figures))

    if not records:
        return None
    head = el("tr", *(el("th", text, scope="col") for text in ("Opening", "Won", "Drawn", "Lost", "Score")))
    return el(
        "table.figures.own-openings", el("thead", head), el("tbody", *map(row, records[:_MOST_OPENINGS]))
    )
