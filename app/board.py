"""The SVG board: draws a position, reports moves, knows no game."""

from collections.abc import Callable, Collection, Iterable

import chess
from chess.pgn import Arrow

from app.browser.dom import Event, el, fill, set_attribute, svg
from app.game.input import moves_from, premove_targets, resolve_premove
from app.store.settings import Settings
from app.ui.board import marks
from app.ui.board.geometry import BOARD, Geometry, Point
from app.ui.board.gestures import Gestures
from app.ui.board.marks import Badge
from app.ui.board.pieces import Pieces
from app.ui.board.promotion import PromotionChoice
from app.ui.board.squares import Squares

__all__ = ["Badge", "Board"]

_SPOKEN_MARKS = {
    "selected": "selected",
    "legal-move": "legal move",
    "legal-capture": "can be captured",
    "check": "in check",
}


class Board:
    """`on_move` gets legal moves only, and the position changes only through `show`.

    What a person draws lasts until their next click. With `on_draw` it is the caller's to keep: that is given
    all the arrows after each change, and puts them back with `show_drawing`.
    """

    def __init__(
        self,
        on_move: Callable[[chess.Move], object],
        settings: Settings,
        *,
        on_draw: Callable[[list[Arrow]], object] | None = None,
    ) -> None:
        self._on_move = on_move
        self._on_draw = on_draw
        self._settings = settings
        self._geometry = Geometry()
        self._position = chess.Board(None)
        self._movable: Collection[chess.Color] = ()
        self._last_move: chess.Move | None = None
        self._selected: chess.Square | None = None
        self._pressed_again = False
        self._held: chess.Square | None = None
        self._premove: chess.Move | None = None
        self._promotion: PromotionChoice | None = None
        self._shapes: dict[str, list[Arrow]] = {}
        self._badges: list[Badge] = []

        self._squares = Squares(self._geometry, self._press_by_key)
        self._pieces = Pieces(self._geometry)
        self._mark_layer = svg("g.marks", aria_hidden=True)
        self._shape_layer = svg("g.shapes", aria_hidden=True)
        layers = (
            self._squares.grid,
            self._mark_layer,
            self._squares.coordinates,
            self._pieces.layer,
            self._shape_layer,
        )
        surface = svg("svg", *layers, viewBox=f"0 0 {BOARD} {BOARD}", role="presentation")
        self._gestures = Gestures(surface, self._geometry, self)
        self.element = el("div.board", surface, id="board", data_bottom="white", on_keydown=self._key)

    def show(self, position: chess.Board, *, movable: Collection[chess.Color] = ()) -> None:
        """Draw a position and its last move. A lone movable side may premove while it waits."""
        old, self._position = self._position, position.copy(stack=False)
        self._movable = movable
        self._last_move = position.peek() if position.move_stack else None
        # The other side's move leaves a piece in the hand, unless it took that piece.
        selected = self._selected
        if selected is not None and not (
            self._can_pick(selected) and old.piece_at(selected) == position.piece_at(selected)
        ):
            self._gestures.cancel()
            self._selected = None
        if not movable:
            self._premove = None
        if self._promotion and (old != position or not movable):
            self._promotion.close()
        if old != position:
            self._shapes.pop("drawn", None)
            self._draw_shapes()
        set_attribute(self.element, "data-fen", position.fen())
        self._pieces.show(position.piece_map())
        self._draw_marks()

    def show_shapes(self, owner: str, arrows: Iterable[Arrow] = ()) -> None:
        """Replace the arrows and circles that one feature has on the board."""
        self._shapes[owner] = list(arrows)
        self._draw_shapes()

    def show_drawing(self, arrows: Iterable[Arrow] = ()) -> None:
        """Replace the arrows and circles that a person can add to and erase."""
        self.show_shapes("drawn", arrows)

    def show_badges(self, badges: Iterable[Badge] = ()) -> None:
        self._badges = list(badges)
        self._draw_shapes()

    @property
    def bottom(self) -> chess.Color:
        return self._geometry.bottom

    def orient(self, bottom: chess.Color) -> None:
        if bottom == self.bottom:
            return
        self._gestures.cancel()
        had_focus = self.element.matches(":focus-within")
        self._geometry.bottom = bottom
        set_attribute(self.element, "data-bottom", chess.COLOR_NAMES[bottom])
        self._squares.lay_out()
        self._pieces.clear()
        self._pieces.show(self._position.piece_map())
        self._draw_marks()
        self._draw_shapes()
        if had_focus:
            self.focus()

    def focus(self) -> None:
        self._squares.focus()

    def take_premove(self) -> chess.Move | None:
        """Clear the premove, and return it if it is legal in the position now shown."""
        premove, self._premove = self._premove, None
        if premove is None:
            return None
        self._draw_marks()
        return resolve_premove(self._position, premove)

    # What the gestures mean

    def press(self, square: chess.Square) -> bool:
        self._premove = None
        # A drawing that is kept must outlast the clicks that make a move.
        if self._on_draw is None or (self._selected is None and not self._position.piece_at(square)):
            self._change_drawing([])
        if self._selected is not None and self._is_target(self._selected, square, clicked=True):
            self._ask_for(self._selected, square)
            return False
        self._pressed_again = square == self._selected
        self._selected = square if self._can_pick(square) else None
        self._draw_marks()
        return self._selected is not None

    def drag(self, point: Point) -> None:
        if self._held is None and self._selected is not None:
            self._held = self._selected
            self._pieces.lift(self._held)
        if self._held is not None:
            self._pieces.carry(self._held, point)

    def release(self, square: chess.Square | None) -> None:
        origin, held, self._held = self._selected, self._held, None
        is_move = origin is not None and square is not None and self._is_target(origin, square, clicked=False)
        if held is not None:
            self._pieces.put_down(held, square if is_move else None)
        if is_move and origin is not None and square is not None:
            self._ask_for(origin, square)
        elif square != origin or self._pressed_again:
            self._selected = None
            self._draw_marks()

    def sketch(self, arrow: Arrow | None, *, done: bool) -> None:
        if done and (self._premove or self._selected is not None):
            self._let_go()  # a right-click first takes back what is pending
        elif done and arrow:
            drawn = self._shapes.get("drawn", [])
            others = [old for old in drawn if (old.tail, old.head) != (arrow.tail, arrow.head)]
            erases = any(old.pgn() == arrow.pgn() for old in drawn)
            self._change_drawing(others if erases else [*others, arrow])
        self.show_shapes("sketch", [arrow] if arrow and not done else [])

    def _change_drawing(self, arrows: list[Arrow]) -> None:
        if arrows or self._shapes.get("drawn"):
            self.show_drawing(arrows)
            if self._on_draw:
                self._on_draw(arrows)

    def _press_by_key(self, square: chess.Square) -> None:
        if self.press(square):
            self.release(square)

    def _key(self, event: Event) -> None:
        if event.key == "Escape":
            self._let_go()

    def _let_go(self) -> None:
        self._gestures.cancel()
        self._selected = self._premove = None
        self._draw_marks()

    def _can_pick(self, square: chess.Square) -> bool:
        color = self._position.color_at(square)
        may_premove = self._settings.premoves and len(self._movable) == 1
        return color in self._movable and (color == self._position.turn or may_premove)

    def _is_on_turn(self, square: chess.Square) -> bool:
        return self._position.color_at(square) == self._position.turn

    def _is_target(self, origin: chess.Square, square: chess.Square, *, clicked: bool) -> bool:
        if self._is_on_turn(origin):
            return square in moves_from(self._position, origin)
        # A click on one's own piece picks it up; only a drag premoves a recapture.
        return square in premove_targets(self._position, origin) and not (clicked and self._can_pick(square))

    def _ask_for(self, origin: chess.Square, target: chess.Square) -> None:
        self._selected = None
        if not self._is_on_turn(origin):
            self._premove = chess.Move(origin, target)
            self._draw_marks()
            return
        self._draw_marks()
        move = moves_from(self._position, origin)[target][0]

        def promote(kind: chess.PieceType | None) -> None:
            self._promotion = None
            if kind:
                self._on_move(chess.Move(origin, target, kind))

        if not move.promotion:
            self._on_move(move)
        elif self._settings.auto_queen:
            promote(chess.QUEEN)
        else:
            self._promotion = PromotionChoice(
                self.element, self._geometry, target, self._position.turn, promote
            )

    # Drawing

    def _marks(self) -> list[tuple[chess.Square, str]]:
        position, found = self._position, []
        for move, kind in ((self._last_move, "last-move"), (self._premove, "premove")):
            if move:
                found += [(move.from_square, kind), (move.to_square, kind)]
        if (king := position.king(position.turn)) is not None and position.is_check():
            found.append((king, "check"))
        if self._selected is not None:
            found.append((self._selected, "selected"))
            if self._settings.legal_moves:
                for square, (move, *_) in moves_from(position, self._selected).items():
                    takes = position.is_capture(move) or position.piece_at(square)
                    found.append((square, "legal-capture" if takes else "legal-move"))
        return found

    def _draw_marks(self) -> None:
        found = self._marks()
        fill(self._mark_layer, *(marks.mark(self._geometry, square, kind) for square, kind in found))
        spoken = {square: _SPOKEN_MARKS[kind] for square, kind in found if kind in _SPOKEN_MARKS}
        self._squares.describe(self._position.piece_map(), spoken)

    def _draw_shapes(self) -> None:
        shapes = (marks.shape(self._geometry, arrow) for arrows in self._shapes.values() for arrow in arrows)
        fill(self._shape_layer, *shapes, *(marks.badge(self._geometry, badge) for badge in self._badges))
