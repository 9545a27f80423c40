"""One board, on which one try at an exercise follows another."""

import chess
from chess.pgn import Arrow

from app.controllers.board.board_state import BoardState
from app.controllers.board.exercise import ExerciseController
from app.game.cursor import Cursor
from app.store.settings import Settings


class ExerciseBoard:
    """A subclass lays each try on the board with `_take_up`, and then begins it."""

    def __init__(self, settings: Settings, cursor: Cursor, bottom: chess.Color = chess.WHITE) -> None:
        self.attempt: ExerciseController | None = None
        self.board = BoardState(cursor, settings, self._play, self._movable, bottom)

    @property
    def arrows(self) -> list[Arrow]:
        return self.attempt.arrows if self.attempt and self.board.cursor.at_end else []

    def hint(self) -> None:
        if self.attempt:
            self.attempt.hint()

    def _take_up(self, attempt: ExerciseController) -> ExerciseController:
        self._put_away()
        self.attempt = attempt
        self._set_up(attempt)
        attempt.changed.connect(lambda: self._follow(attempt))
        attempt.moved.connect(self.board.note_move)
        return attempt

    def _put_away(self) -> None:
        if self.attempt:
            self.attempt.close()
        self.attempt = self.board.aside = None

    def _set_up(self, attempt: ExerciseController) -> None:
        self.board.cursor, self.board.bottom = Cursor(attempt.exercise.start.root()), attempt.exercise.solver

    def _follow(self, attempt: ExerciseController) -> None:
        self.board.cursor.set_line(attempt.played.move_stack)
        self.board.aside = attempt.position if attempt.tried else None
        self.board.refresh()

    def _play(self, move: chess.Move) -> None:
        if self.attempt:
            self.attempt.play(move)

    def _movable(self) -> tuple[chess.Color, ...]:
        is_open = self.attempt and self.attempt.awaits_move and self.board.cursor.at_end
        return (self.attempt.exercise.solver,) if self.attempt and is_open else ()
