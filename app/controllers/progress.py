"""What the Progress screen shows: a diagnosis that grows as games are examined and reviewed."""

import asyncio
from dataclasses import replace

from app.coach.diagnosis import Measure
from app.coach.notebook import Notebook, OwnGame, Selection
from app.coach.trend import Trend, trend_of
from app.coach.workout import Diary
from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope, Slot

_FIRST_REPORT = 40  # games
_CALM = 1  # seconds that are left for more changes to the library
_GAMES_A_SECOND = 500  # a diagnosis of very many games is made seldom, or it would take up the page


class ProgressController:
    """`reading` is the share of the new games that has been examined, and None once all are."""

    def __init__(self, services: Services, scope: Scope, *, starts_reviews: bool = False) -> None:
        self._services = services
        self._library = services.library
        self._notebook = Notebook(self._library, services.openings)
        self._work = Slot(scope)
        self._is_stale = False
        self._starts_reviews = starts_reviews
        self._diagnosed: list[OwnGame] | None = None
        self.selection = Selection.of(services.profile)
        self.games: dict[str, OwnGame] = {}
        self.diagnosis = self._notebook.diagnose([])
        self.reading: float | None = 0
        self.changed: Signal[[]] = Signal()
        self.progressed: Signal[[]] = Signal()
        scope.watch(self._library.changed, lambda _: self._outdate())
        scope.watch(self._library.identity.changed, self._outdate)
        self._work.start(self._follow(0))

    def select(self, name: str, value: str) -> None:
        self.selection = replace(self.selection, **{name: value})
        self.selection.keep(self._library.profile)
        self._diagnosed = None
        self._work.start(self._follow(0))

    def trend(self, measure: Measure) -> Trend | None:
        return trend_of(measure, Diary(self._library.profile).trained_since(measure.habit))

    def _outdate(self) -> None:
        self._is_stale = True
        if not self._work.is_busy:
            self._work.start(self._follow(_CALM))

    async def _follow(self, pause: float) -> None:
        self._is_stale = True
        while self._is_stale:
            await asyncio.sleep(pause)
            self._is_stale, pause = False, max(_CALM, len(self.games) / _GAMES_A_SECOND)
            await self._catch_up()
        if self._starts_reviews:
            self._starts_reviews = False
            await self._services.reviews.review_all()

    async def _catch_up(self) -> None:
        games = await self._notebook.select(self.selection)
        new, shown_at = self._notebook.unexamined(games), 0
        is_long = len(new) > _FIRST_REPORT
        self.games = {game.summary.id: game for game in games}
        if is_long and len(games) - len(new) >= _FIRST_REPORT:
            self.reading = 0
            self._show(games)
        async for done in self._notebook.examine(new):
            if is_long:
                self.reading = done / len(new)
                self.progressed.emit()
            # Each report on the way waits for twice as many games, so that reading is not held up.
            if max(_FIRST_REPORT, 2 * shown_at) <= done < len(new):
                shown_at = done
                self._show(games)
        self.reading = None
        if games != self._diagnosed:
            self._diagnosed = games
            self._show(games)
        self.progressed.emit()

    def _show(self, games: list[OwnGame]) -> None:
        diagnosis = self._notebook.diagnose(games)
        is_news = diagnosis.games != self.diagnosis.games or not diagnosis.games
        self.diagnosis = diagnosis
        if is_news:
            self.changed.emit()
