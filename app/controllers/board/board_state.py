"""What a board panel shows. Each controller with a board owns one."""

from collections.abc import Callable, Collection

import chess

from app.controllers.board.board_input import BoardInput
from app.core.signals import Signal
from app.game.cursor import Cursor
from app.store.settings import Settings


class BoardState:
    """Its owner calls `refresh` after every change. `movable` gives the sides that may move just now."""

    def __init__(
        self,
        cursor: Cursor,
        settings: Settings,
        play: Callable[[chess.Move], object],
        movable: Callable[[], Collection[chess.Color]],
        bottom: chess.Color = chess.WHITE,
    ) -> None:
        self.cursor = cursor
        self.play = play
        self.play_line: Callable[..., object] | None = None  # where several moves are quicker at once
        self.input = BoardInput(play, settings)
        self.bottom = bottom
        self.aside: chess.Board | None = None  # shown in place of the cursor's position, until the next step
        self._movable = movable
        self.stepped: Signal[[]] = Signal()  # the person has moved the cursor
        self.moved: Signal[[chess.Board, chess.Move]] = Signal()  # a move was made, from that position
        self.refreshing: Signal[[]] = Signal()  # for parts of the owner that follow the position
        self.changed: Signal[[]] = Signal()  # for views

    @property
    def position(self) -> chess.Board:
        return self.aside or self.cursor.board

    def seek(self, ply: int) -> None:
        self.cursor.seek(ply)
        self.note_step()

    def step(self, plies: int) -> None:
        self.seek(self.cursor.ply + plies)

    def note_step(self) -> None:
        self.aside = None
        self.stepped.emit()
        self.refresh()

    def note_move(self, after: chess.Board) -> None:
        """Let the last move of this position be heard."""
        before = after.copy(stack=1)
        move = before.pop()
        self.moved.emit(before, move)

    def flip(self) -> None:
        self.bottom = not self.bottom
        self.refresh()

    def refresh(self) -> None:
        self.refreshing.emit()
        premove = self.input.follow(self.position, self._movable())
        self.changed.emit()
        if premove:
            self.play(premove)
