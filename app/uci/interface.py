"""The one small interface that both engines sit behind."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import chess
from chess.engine import Limit, PovScore

__all__ = ["AskOdds", "Engine", "EngineError", "Limit", "Line", "Options", "SearchResult"]

Options = Mapping[str, str | int | bool]

# `app.human.move_odds`, for those who must wait for the worker.
AskOdds = Callable[[chess.Board, int], Awaitable[dict[chess.Move, float]]]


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


class OwnEngine(Engine, Protocol):
    """The Kibitz engine, which also knows what people play."""

    def start(self) -> object:
        """Start now, so that the first search need not wait for it."""

    async def move_odds(self, board: chess.Board, rating: int) -> dict[chess.Move, float]:
        """`app.human.move_odds`: the likeliest first. It waits its turn behind the searches."""
