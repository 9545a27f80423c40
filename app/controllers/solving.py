"""One board, on which one try at an exercise follows another."""

import chess

from app.controllers.board_state import BoardState
from app.controllers.exercise import ExerciseController
from app.game.cursor import Cursor
from app.store.settings import Settings


class Solving:
    """A subclass sets `attempt`, and connects its changes to `_follow`."""

    def __init__(self, settings: Settings, start: chess.Board) -> None:
        self.attempt: ExerciseController | None = None
        self.board = BoardState(Cursor(start), settings, self._play, self._movable)

    @property
    def _is_open(self) -> bool:
        return True

    def _follow(self) -> None:
        if attempt := self.attempt:
            self.board.cursor.set_line(attempt.played.move_stack)
            self.board.aside = attempt.position if attempt.tried else None
            self.board.refresh()

    def _play(self, move: chess.Move) -> None:
        if self.attempt and self._is_open:
            self.attempt.play(move)

    def _movable(self) -> tuple[chess.Color, ...]:
        attempt = self.attempt
        if attempt and self._is_open and attempt.awaits_move and self.board.cursor.at_end:
            return (attempt.exercise.solver,)
        return ()
