"""One try at solving a puzzle."""

import enum

import chess

from app.train.puzzle import Puzzle


class Outcome(enum.StrEnum):
    SOLVED = "solved"
    HINTED = "hinted"
    FAILED = "failed"


class Attempt:
    """`board` holds the moves so far. A wrong move is not made: it fails the try, but solving may go on."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.board = puzzle.board()
        self._line = puzzle.line()
        self.lead_in = 1 - len(self._line) % 2  # plies before the solver's first move
        self.solver = self.board.turn != bool(self.lead_in)
        self.hints = 0  # for the move now asked for: 1 shows the piece, 2 the move
        self.has_failed = False
        self.has_given_up = False
        self._was_hinted = False

    @property
    def is_finished(self) -> bool:
        return len(self.board.move_stack) == len(self._line)

    @property
    def awaits_solver(self) -> bool:
        return self.board.turn == self.solver and not (self.is_finished or self.has_given_up)

    @property
    def expected(self) -> chess.Move:
        return self._line[len(self.board.move_stack)]

    @property
    def outcome(self) -> Outcome | None:
        """Known from the first wrong move on, so that leaving then does not undo a failure."""
        if self.has_failed:
            return Outcome.FAILED
        if not self.is_finished:
            return None
        return Outcome.HINTED if self._was_hinted else Outcome.SOLVED

    def advance(self) -> None:
        """Make the next move of the line: the opponent's, or the solver's while the solution is shown."""
        self.board.push(self.expected)
        self.hints = 0

    def is_right(self, move: chess.Move) -> bool:
        """Whether a legal move is the line's own, or any mate."""
        return move == self.expected or self.board.san(move).endswith("#")

    def play(self, move: chess.Move, *, is_as_good: bool = False) -> bool:
        """Try a legal move for the solver, and say whether it is right. One off the line ends the puzzle."""
        if not (is_as_good or self.is_right(move)):
            self.has_failed = True
            return False
        if move != self.expected:
            self._line = [*self.board.move_stack, move]
        self.advance()
        return True

    def hint(self) -> None:
        self.hints = min(2, self.hints + 1)
        self._was_hinted = True

    def give_up(self) -> None:
        self.has_failed = self.has_given_up = True
