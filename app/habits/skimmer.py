"""Examining each of a person's games in the background, newest first, and keeping the findings."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial

from app.core.signals import Signal
from app.core.tabs import Tabs
from app.core.tasks import Scope, Slot
from app.habits.diagnosis import Diagnosis, Played
from app.habits.examination import examine
from app.habits.findings import Findings, Sides
from app.habits.selection import OwnGame, Selection, own_games
from app.library.library import Library
from app.library.per_game import PerGame
from app.openings.table import OpeningTable
from app.store.game_record import Summary
from app.uci.interface import Engine, EngineError

SKIMMING = "skimming"  # of the session's document: "on" until every game is done, or "paused"
_RULES = 2  # raise it when `examine` changes
_MOST_ENGINES = 2  # the page's Python could keep no more of them busy
_CALM = 1  # seconds that are left for more changes to the library


def _stamp(game: Summary) -> object:
    """A comment changes no finding, but a review does."""
    return game.plies, game.fingerprint, game.result and game.result.score, game.is_reviewed and game.saved


class Skimmer:
    """It stands back while `is_held` says so, and must then be woken again."""

    def __init__(
        self,
        library: Library,
        scope: Scope,
        engines: Sequence[Engine],
        book: Callable[[], Awaitable[OpeningTable | None]],
        tabs: Tabs,
        is_held: Callable[[], bool],
    ) -> None:
        self._library, self._book, self._tabs, self._is_held = library, book, tabs, is_held
        self._engines = engines[::-1][:_MOST_ENGINES]  # the first is also the one that a person waits for
        self._kept = PerGame(library, "habits", _RULES, _stamp)
        self._session = library.profile.document("session")
        self._work = Slot(scope)
        self._is_woken = False
        self._selection: Selection | None = None
        self.problem = ""
        self.changed: Signal[[]] = Signal()  # a game was examined, or the work has begun or ended
        self._name = f"{SKIMMING}:{library.profile.id}"
        scope.on_close(
            tabs.listen(self._name, lambda _: self.changed.emit())
        )  # the findings of all are shared

    @property
    def is_running(self) -> bool:
        return self._work.is_busy

    @property
    def is_paused(self) -> bool:
        return bool(self._session.get(SKIMMING) == "paused")

    def wake(self, first: Selection | None = None) -> None:
        """Look for games to examine. Those of `first` go before the others."""
        if self.is_paused or self._is_held():
            self._work.clear()
            self.changed.emit()
            return
        self._is_woken, self._selection, self.problem = True, first or self._selection, ""
        if not self.is_running:
            self._work.start(self._run(0 if first else _CALM))
            self.changed.emit()

    def pause(self, is_paused: bool) -> None:
        """By the person's wish, which outlasts the page."""
        self._session.set(SKIMMING, "paused" if is_paused else None)
        self.wake()

    async def diagnose(self, games: Sequence[OwnGame]) -> Diagnosis:
        """Of those that have been examined."""
        known, played = await self._kept.known([game.summary for game in games]), []
        for game, color in games:
            with contextlib.suppress(ValueError, TypeError):  # one that says nothing of habits has None
                black, white = map(Findings.from_json, known.get(game.id, ()))
                played.append(Played.of(game, color, (black, white)))
        return Diagnosis(played)

    async def count_left(self, games: Sequence[OwnGame]) -> int:
        return len(games) - len(await self._kept.known([game.summary for game in games]))

    async def _run(self, pause: float) -> None:
        await asyncio.sleep(pause)
        try:
            async with self._tabs.alone(self._name):
                await self._examine_all()
        except* EngineError as failure:
            self.problem = str(failure.exceptions[0])
        self._work.clear()
        self.changed.emit()

    async def _examine_all(self) -> None:
        while self._is_woken:
            self._is_woken = False
            for selection in filter(None, (self._selection, Selection("all"))):
                if not self._is_woken:
                    await self._examine([each.summary for each in await own_games(self._library, selection)])
            await asyncio.sleep(_CALM if self._is_woken else 0)
        if self._session.get(SKIMMING) == "on":
            self._session.set(SKIMMING, None)

    async def _examine(self, games: list[Summary]) -> None:
        known, count = await self._kept.known(games), len(self._engines)
        if stale := [game for game in games if game.id not in known]:
            if not self._session.get(SKIMMING):
                self._session.set(SKIMMING, "on")
            async with asyncio.TaskGroup() as desks:
                for index, engine in enumerate(self._engines):
                    desks.create_task(self._examine_with(engine, stale[index::count]))

    async def _examine_with(self, engine: Engine, games: list[Summary]) -> None:
        for game in games:
            async with self._library.awaited_reading:
                pass
            async for _ in self._kept.refresh([game], partial(self._findings, engine), 1):
                pass
            self._tabs.tell(self._name, game.id)
            if self._is_woken:
                return

    async def _findings(self, engine: Engine, ids: list[str]) -> AsyncIterator[tuple[str, Sides | None]]:
        for id in ids:
            game = await self._library.load(id)
            yield id, await examine(game, engine, await self._book()) if game else None
            await asyncio.sleep(0)  # a reviewed game has waited for no engine
