"""The analysts, shared between what a person is waiting for and work in the background."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

import chess

from app.uci.interface import Engine, Limit, Options, SearchResult

_MOST_ANALYSTS = 6
_GIGABYTES_EACH = 1  # of the whole device, so that the analysts take only a small share
_USUAL_GIGABYTES = 4


class StartableEngine(Engine, Protocol):
    def start(self) -> object:
        """Start now, so that the first search need not wait for it."""


class _Turns:
    """Who has one engine. An urgent search breaks off a background one, which starts again afterwards."""

    def __init__(self) -> None:
        self.urgent = 0
        self.is_free = asyncio.Event()
        self.is_free.set()
        self.in_background: set[asyncio.Future[SearchResult]] = set()


class Lane:
    """An `Engine` that is one of the pool's, at one priority."""

    def __init__(self, engine: StartableEngine, turns: _Turns, *, is_urgent: bool) -> None:
        self._engine = engine
        self._turns = turns
        self._is_urgent = is_urgent

    @property
    def name(self) -> str:
        return self._engine.name

    def start(self) -> None:
        self._engine.start()

    async def search(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        lines: int = 1,
        root_moves: Sequence[chess.Move] = (),
        options: Options | None = None,
        on_progress: Callable[[SearchResult], None] | None = None,
    ) -> SearchResult:
        turns = self._turns
        search = partial(
            self._engine.search,
            board,
            limit,
            lines=lines,
            root_moves=root_moves,
            options=options,
            on_progress=on_progress,
        )
        if self._is_urgent:
            turns.urgent += 1
            turns.is_free.clear()
            for attempt in turns.in_background:
                attempt.cancel()
            try:
                return await search()
            finally:
                turns.urgent -= 1
                if not turns.urgent:
                    turns.is_free.set()
        while True:
            while turns.urgent:
                await turns.is_free.wait()
            attempt = asyncio.ensure_future(search())
            turns.in_background.add(attempt)
            try:
                return await attempt
            except asyncio.CancelledError:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
            finally:
                turns.in_background.discard(attempt)


class EnginePool:
    """`urgent` is for hints, the coach and the analysis board. `background` has a lane for each engine."""

    def __init__(self, engines: Sequence[StartableEngine]) -> None:
        shared = [(engine, _Turns()) for engine in engines]
        self.urgent = Lane(*shared[0], is_urgent=True)
        self.background = [Lane(*each, is_urgent=False) for each in shared]


def analyst_count(cores: int, gigabytes: float | None, *, is_handheld: bool = False) -> int:
    """One for each core, within memory. A big machine keeps a core for the page; a small one has none spare.

    Only Chromium tells its memory. A phone ends a large tab, whatever it has, so it gets one.
    Each analyst starts when it first has work.
    """
    by_memory = 1 if is_handheld else int((gigabytes or _USUAL_GIGABYTES) / _GIGABYTES_EACH)
    return max(1, min(cores - (cores > 2), by_memory, _MOST_ANALYSTS))
