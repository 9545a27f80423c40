"""The Progress screen: habits first, then the figures behind them, and ratings."""

from functools import partial

from app.browser.dom import Element, el, fill, release, set_attribute, set_text
from app.coach.habit import Habit
from app.coach.pace import Speed
from app.controllers.progress import ProgressController
from app.library.elo import Encounter, Rating
from app.library.ratings import game_rating, game_ratings
from app.sites.games.accounts import Accounts
from app.train.history import History
from app.train.repeats import Repeats
from app.ui import routes
from app.ui.dialogs.own_names import ask_for_names, ask_once
from app.ui.dialogs.review_all import ReviewAllControl
from app.ui.dialogs.site_games import bring_games
from app.ui.kit.controls import button, field, select
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.progress import tables
from app.ui.screens.progress.charts import line_chart
from app.ui.screens.progress.evidence import Evidence
from app.ui.screens.progress.habits import habit_cards

_RECENT_GAMES = 10
_FILTERS = {
    "period": (
        "Period",
        {
            "latest": "Recent",
            "30": "30 days",
            "90": "90 days",
            "365": "A year",
            "all": "All time",
        },
    ),
    "speed": ("Speed", {"": "Any", **{speed.value: speed.title() for speed in Speed}}),
    "color": ("Colour", {"": "Both", "white": "White", "black": "Black"}),
}


class ProgressScreen(Screen[routes.Progress]):
    async def build(self) -> Element:
        app, identity = self.app, self.app.library.identity
        newest = await app.library.newest()
        self._progress = progress = ProgressController(
            app, self.scope, starts_reviews=self.route.starts_reviews
        )
        self._evidence = Evidence(self, progress)
        self._habits, self._cards = el("div.stack"), el("div.progress-cards")
        self._figures = el("dl.progress-figures")
        self._basis = el("p.muted", role="status")
        self._reading = el("progress", max=1, aria_label="Reading your games")
        self.scope.watch(progress.changed, self._draw)
        self.scope.watch(progress.progressed, self._draw_reading)
        self._draw_reading()
        if not any(side is not None for side in identity.sides_of(newest).values()):
            self.on_entering(partial(ask_once, identity, newest))
        accounts = Accounts(app.profile).all()
        fetch = partial(bring_games, app, accounts[0] if len(accounts) == 1 else None)
        names = button("Your names", self._ask_for_names, icon="person")
        actions = el(
            "div.row",
            names if identity.candidates(newest) else None,
            button("Get new games" if accounts else "Bring games", fetch, icon="download"),
        )
        filters = (
            field(label, select(options, getattr(progress.selection, name), partial(progress.select, name)))
            for name, (label, options) in _FILTERS.items()
        )
        return el(
            "div.page.wide.progress",
            el("header.page-head", el("h1", "Progress"), actions),
            el("div.progress-filters", *filters, el("div", self._basis, self._reading), hidden=not newest),
            self._habits,
            ReviewAllControl(self).element,
            self._figures,
            self._cards,
        )

    async def _ask_for_names(self) -> None:
        await ask_for_names(self.app.library.identity, await self.app.library.index())

    def _draw_reading(self) -> None:
        progress, games = self._progress, self._progress.diagnosis.games
        self._reading.hidden = progress.reading is None
        set_attribute(self._reading, "value", progress.reading or None)
        basis = f"From {counted(len(games), 'game')}."
        if bare := sum(not game.findings.is_evaluated for game in games):
            basis += f" Until reviewed, {bare:,} of them can be judged by material and clocks alone."
        set_text(self._basis, basis if progress.reading is None else "Reading your games…")

    def _draw(self) -> None:
        app, progress, evidence = self.app, self._progress, self._evidence
        diagnosis, games, puzzles = progress.diagnosis, game_ratings(app.profile), History(app.profile)
        accuracies = [
            (game.started, accuracy)
            for game in reversed(diagnosis.games)
            if (accuracy := game.findings.accuracy) is not None
        ]
        release(self._habits)
        fill(self._habits, *habit_cards(app, progress, evidence))
        self._draw_figures(len(games), puzzles, [accuracy for _, accuracy in accuracies[-_RECENT_GAMES:]])
        measures = diagnosis.measures
        cards = {
            "You and players of your rating": tables.all_habits(app, progress, evidence),
            "Results by opening": tables.openings(diagnosis.by_line, evidence),
            "Tactics missed": tables.by_detail("Motif", measures[Habit.MISSED_TACTICS], "", evidence),
            "Endgames that went wrong": tables.by_detail(
                "Kind", measures[Habit.ENDGAME], "endgame", evidence
            ),
            "Accuracy over time": line_chart("Accuracy", accuracies, step=10, unit="%")
            if accuracies
            else None,
            "Game rating": _rating_chart("Game rating", games),
            "Puzzle rating": _rating_chart("Puzzle rating", puzzles.ratings),
        }
        release(self._cards)
        fill(
            self._cards,
            *(
                el("section.card", el("h2", title), each, aria_label=title)
                for title, each in cards.items()
                if each
            ),
        )

    def _draw_figures(self, rated_games: int, puzzles: History, recent: list[float]) -> None:
        repeats = Repeats(self.app.profile)
        fill(
            self._figures,
            _figure(
                "Game rating",
                str(game_rating(self.app.profile)),
                counted(rated_games, "rated game") if rated_games else "your starting level",
            ),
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


def _figure(name: str, value: str, detail: str) -> Element:
    return el("div.card", el("dt", name), el("dd", el("strong", value), el("span.muted", detail)))


def _rating_chart(label: str, history: list[tuple[Encounter, Rating]]) -> Element | None:
    if not history:
        return None
    first, after = history[0]
    points = [
        (first.time, after.value - after.change),
        *((each.time, rating.value) for each, rating in history),
    ]
    return line_chart(label, points, step=100)
