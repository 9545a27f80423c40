"""Something to solve. An exercise judges a move and says what follows; it keeps no state of a try."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import chess

from app.train.puzzle import Puzzle

if TYPE_CHECKING:
    from app.review import ReviewedMove


class Outcome(enum.StrEnum):
    SOLVED = "solved"
    HINTED = "hinted"
    FAILED = "failed"


@dataclass(frozen=True)
class Judgement:
    """After a right move, `replies` are played for the other side. `verdict` is the analyst's, if asked."""

    is_right: bool
    replies: tuple[chess.Move, ...] = ()
    is_finished: bool = False
    verdict: "ReviewedMove | None" = None


class Exercise(Protocol):
    """Each `board` holds the moves since `start`. The `lead_in` is played before the solver's first move."""

    start: chess.Board
    lead_in: tuple[chess.Move, ...]
    solver: chess.Color

    @property
    def has_alternatives(self) -> bool:
        """Whether moves off the solution may be right."""

    @property
    def mistake(self) -> chess.Move | None:
        """The move of a game that is being put right."""

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        """Of a legal move by the solver. May raise `EngineError`."""

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        """The moves of both sides from here to the end. A hint points at the first."""


class LineExercise:
    """One line is right, and so is any mate. Raises `ValueError` if the puzzle's line is illegal."""

    has_alternatives = False

    def __init__(self, puzzle: Puzzle, mistake: chess.Move | None = None) -> None:
        self.start = puzzle.board()
        self._line = tuple(puzzle.line())
        if not self._line:
            raise ValueError("A puzzle needs a move.")
        self.lead_in = self._line[: 1 - len(self._line) % 2]
        self.solver = self.start.turn != bool(self.lead_in)
        self.mistake = mistake

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        expected, *rest = self.solution(board)
        if move == expected:
            return Judgement(True, tuple(rest[:1]), is_finished=not rest)
        is_mate = board.san(move).endswith("#")
        return Judgement(is_mate, is_finished=is_mate)

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        return self._line[len(board.move_stack) :]
