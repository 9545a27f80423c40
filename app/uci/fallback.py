"""An engine that hands over to a stand-in when it cannot run."""

from collections.abc import Callable, Sequence

import chess

from app.core.signals import Signal
from app.uci.client import UciEngine
from app.uci.interface import Engine, EngineError, Limit, Options, SearchResult


class FallbackEngine:
    def __init__(self, preferred: Engine, stand_in: Engine) -> None:
        self._engine = preferred
        self._stand_in = stand_in
        self.fell_back: Signal[[]] = Signal()

    @property
    def name(self) -> str:
        return self._engine.name

    @property
    def is_standing_in(self) -> bool:
        return self._engine is self._stand_in

    def start(self) -> None:
        """Start the engine in use now, where it is one that has to start."""
        if isinstance(self._engine, UciEngine):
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
        while True:
            engine = self._engine
            try:
                return await engine.search(
                    board, limit, lines=lines, root_moves=root_moves, options=options, on_progress=on_progress
                )
            except EngineError:
                if engine is self._stand_in:
                    raise
                if not self.is_standing_in:
                    self._engine = self._stand_in
                    self.fell_back.emit()
