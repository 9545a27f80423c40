"""From presses on squares to moves: the selection, the premove and the choice of a promotion."""

from collections.abc import Callable, Collection

import chess

from app.core.signals import Signal
from app.game.illegal import Illegality, why_illegal
from app.game.move_input import moves_from, premove_targets, resolve_premove
from app.store.settings import Settings


class BoardInput:
    """`on_move` gets legal moves only. A lone movable side may premove while it waits."""

    def __init__(self, on_move: Callable[[chess.Move], object], settings: Settings) -> None:
        self._on_move = on_move
        self._settings = settings
        self._pressed_again = False
        self.position = chess.Board(None)
        self.movable: Collection[chess.Color] = ()
        self.selected: chess.Square | None = None
        self.premove: chess.Move | None = None
        self.promotion: chess.Move | None = None  # it waits for its piece
        self.changed: Signal[[]] = Signal()  # one of these three has, by the person's doing
        self.refused: Signal[[chess.Board, Illegality]] = Signal()

    def follow(self, position: chess.Board, movable: Collection[chess.Color]) -> chess.Move | None:
        """Take up a position, and give the premove if its moment has come: after one more move, not
        after a take-back."""
        old, self.position, self.movable = self.position, position, movable
        # The other side's move leaves a piece in the hand, unless it took that piece.
        if (held := self.selected) is not None and not (
            self._can_pick(held) and old.piece_at(held) == position.piece_at(held)
        ):
            self.selected = None
        if old == position and movable:
            return None
        premove, self.premove, self.promotion = self.premove, None, None
        is_due = position.turn in movable and position.ply() == old.ply() + 1
        return resolve_premove(position, premove) if premove and is_due else None

    @property
    def can_move(self) -> bool:
        return self.position.turn in self.movable

    @property
    def destinations(self) -> dict[chess.Square, bool]:
        """The squares to mark for the selected piece, each with whether a man stands to be taken there."""
        if self.selected is None or not self._settings.legal_moves:
            return {}
        position, moves = self.position, moves_from(self.position, self.selected)
        return {
            to: position.is_capture(move) or bool(position.piece_at(to)) for to, (move, *_) in moves.items()
        }

    def press(self, square: chess.Square) -> bool:
        """Says whether the piece there may now be dragged."""
        self.premove = None
        if self.selected is not None and self.is_target(square, clicked=True):
            self._ask_for(self.selected, square)
            return False
        if self.selected is not None and not self._can_pick(square):
            self._refuse(self.selected, square)
        elif self.position.color_at(square) == (not self.position.turn) and not self._can_pick(square):
            self._refuse(square, square)
        self._pressed_again = square == self.selected
        self.selected = square if self._can_pick(square) else None
        self.changed.emit()
        return self.selected is not None

    def release(self, square: chess.Square | None) -> None:
        """Ends a press that allowed a drag; None is off the board, or cancelled."""
        if self.selected is None:
            return
        if square is not None and self.is_target(square):
            self._ask_for(self.selected, square)
        elif square != self.selected or self._pressed_again:
            if square is not None and square != self.selected:
                self._refuse(self.selected, square)
            self.selected = None
            self.changed.emit()

    def promote(self, kind: chess.PieceType | None) -> None:
        """None cancels."""
        move, self.promotion = self.promotion, None
        self.changed.emit()
        if move and kind:
            self._on_move(chess.Move(move.from_square, move.to_square, kind))

    def let_go(self) -> None:
        self.selected = self.premove = None
        self.changed.emit()

    def is_target(self, square: chess.Square, *, clicked: bool = False) -> bool:
        if (origin := self.selected) is None:
            return False
        if self.position.color_at(origin) == self.position.turn:
            return square in moves_from(self.position, origin)
        # A click on one's own piece picks it up; only a drag premoves a recapture.
        return square in premove_targets(self.position, origin) and not (clicked and self._can_pick(square))

    def _can_pick(self, square: chess.Square) -> bool:
        color = self.position.color_at(square)
        may_premove = self._settings.premoves and len(self.movable) == 1
        return color in self.movable and (color == self.position.turn or may_premove)

    def _refuse(self, origin: chess.Square, target: chess.Square) -> None:
        """A premove breaks no rule yet, so it is dropped in silence."""
        if self.can_move:
            self.refused.emit(self.position, why_illegal(self.position, origin, target))

    def _ask_for(self, origin: chess.Square, target: chess.Square) -> None:
        self.selected = None
        if self.position.color_at(origin) != self.position.turn:
            self.premove = chess.Move(origin, target)
            self.changed.emit()
            return
        move = moves_from(self.position, origin)[target][0]
        self.promotion = move if move.promotion else None
        if move.promotion and self._settings.auto_queen:
            self.promote(chess.QUEEN)
            return
        self.changed.emit()
        if not move.promotion:
            self._on_move(move)
