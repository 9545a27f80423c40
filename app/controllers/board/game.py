"""The protocol that every kind of game meets: here, live or by link. One panel draws them all."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import chess

from app.controllers.board.board_state import BoardState
from app.controllers.services import Services
from app.core.signals import Signal
from app.game.cursor import Cursor
from app.game.game import Game
from app.wording.status import status_text


class Action(enum.Enum):
    UNDO = enum.auto()
    ASK_TAKEBACK = enum.auto()
    OFFER_DRAW = enum.auto()
    RESIGN = enum.auto()
    PAUSE = enum.auto()
    RESUME = enum.auto()
    CLAIM_DRAW = enum.auto()
    OFFER_REMATCH = enum.auto()
    ABORT = enum.auto()
    CLAIM_VICTORY = enum.auto()


@dataclass(frozen=True)
class StandingOffer:
    """`action` made it. It is `answerable` if someone at this board may accept it now."""

    action: Action
    by: chess.Color
    answerable: bool
    can_decline: bool = True


def game_cursor(game: Game) -> Cursor:
    cursor = Cursor(game.board.root())
    cursor.set_line(game.board.move_stack, sans=[ply.san for ply in game.plies])
    return cursor


class GameController(ABC):
    """A subclass calls `_show` after every change to the game."""

    def __init__(self, services: Services, game: Game) -> None:
        self.services = services
        self.game = game
        bottom = services.library.identity.side(game) is not chess.BLACK
        self.board = BoardState(game_cursor(game), services.settings, self.play, self._movable, bottom)
        self.ended: Signal[[]] = Signal()
        self._was_over = game.result is not None

    @property
    @abstractmethod
    def actions(self) -> Sequence[Action]:
        """Those that this game has at all."""

    @abstractmethod
    def can(self, action: Action) -> bool: ...

    @abstractmethod
    def act(self, action: Action, side: chess.Color) -> None:
        """For one of `game.local_colors`. Nothing happens unless the action `can` be taken."""

    @abstractmethod
    def play(self, move: chess.Move) -> None: ...

    @property
    @abstractmethod
    def offers(self) -> Sequence[StandingOffer]: ...

    @abstractmethod
    def answer(self, offer: Action, *, accept: bool) -> None: ...

    @property
    def is_paused(self) -> bool:
        return False

    @property
    def status(self) -> str:
        return status_text(
            self.game, self.services.library.identity.reader(self.game), is_paused=self.is_paused
        )

    @property
    def _accepts_moves(self) -> bool:
        return True

    def _movable(self) -> tuple[chess.Color, ...]:
        is_open = self._accepts_moves and self.board.cursor.at_end and not self.game.result
        return self.game.local_colors if is_open else ()

    def _show(self) -> None:
        """Someone who is looking at an earlier position stays there, unless moves were taken back."""
        game, cursor = self.game, self.board.cursor
        added = len(game.plies) - len(cursor.line)
        ply = None if cursor.at_end or added < 0 else cursor.ply
        cursor.set_line(game.board.move_stack, ply, [each.san for each in game.plies])
        was_over, self._was_over = self._was_over, game.result is not None
        if added > 0:
            self.board.note_move(game.board)
        if self._was_over and not was_over:
            self.ended.emit()
        self.board.refresh()
