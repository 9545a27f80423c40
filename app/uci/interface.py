"""The one small interface that both engines sit behind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import chess
from chess.engine import Limit, PovScore

__all__ = ["Engine", "EngineError", "Limit", "Line", "Options", "SearchResult"]

Options = Mapping[str, str | int | bool]


class EngineError(Exception):
    """The engine could not start, or it crashed again after a restart."""


@dataclass(frozen=True)
class Line:
    """One of the best lines. `moves` is never empty, and is legal from the searched position."""

    score: PovScore
    moves: tuple[chess.Move, ...]
    depth: int


@dataclass(frozen=True)
class SearchResult:
    """`move` is what the engine would play: None in a finished position, and not always the first
    line's move at a weak level. `lines` is best first, and is empty after a book move."""

    move: chess.Move | None
    lines: tuple[Line, ...]
    nodes: int = 0
    seconds: float = 0.0


class Engine(Protocol):
    @property
    def name(self) -> str:
        """What to call the engine in the page."""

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
        """Search a position, with its history. Searches run one at a time, in the order asked.

        Cancel the task to stop one: its answer is then dropped. An empty limit searches until then.
        """
