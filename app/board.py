"""The SVG board: draws a `BoardInput`, passes gestures on to it, and knows no game."""

from collections.abc import Callable, Iterable

import chess
from chess.pgn import Arrow

from app.browser.dom import Event, el, fill, set_attribute, svg
from app.controllers.board.board_input import BoardInput
from app.drawing import marks
from app.drawing.geometry import BOARD, Geometry, Point
from app.drawing.gestures import Gestures
from app.drawing.marks import Badge
from app.drawing.pieces import Pieces
from app.drawing.promotion import PromotionChoice
from app.drawing.squares import Squares

__all__ = ["Badge", "Board"]

_SPOKEN_MARKS = {
    "star": "star",
    "selected": "selected",
    "legal-move": "legal move",
    "legal-capture": "can be captured",
    "check": "in check",
}


class Board:
    """Call `draw` when the position has changed.

    What a person draws lasts until their next click. With `on_draw` it is the caller's to keep: that is given
    all the arrows after each change, and puts them back with `show_drawing`.
    """

    def __init__(self, input: BoardInput, *, on_draw: Callable[[list[Arrow]], object] | None = None) -> None:
        self._input = input
        self._on_draw = on_draw
        self._geometry = Geometry()
        self._position = chess.Board(None)
        self._held: chess.Square | None = None
        self._promotion: PromotionChoice | None = None
        self._shapes: dict[str, list[Arrow]] = {}
        self._badges: list[Badge] = []
        self._stars = chess.SquareSet()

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
        input.changed.connect(self._draw_input)

    def draw(self) -> None:
        position = self._input.position
        if self._input.selected is None:
            self._put_down()
        if position != self._position:
            self._shapes.pop("drawn", None)
            self._draw_shapes()
        self._position = position
        set_attribute(self.element, "data-fen", position.fen())
        self._pieces.show(position.piece_map())
        self._draw_input()

    def show_shapes(self, owner: str, arrows: Iterable[Arrow] = ()) -> None:
        """Replace the arrows and circles that one feature has on the board."""
        old, self._shapes[owner] = self._shapes.get(owner), list(arrows)
        if old or self._shapes[owner]:
            self._draw_shapes()

    def show_drawing(self, arrows: Iterable[Arrow] = ()) -> None:
        """Replace the arrows and circles that a person can add to and erase."""
        self.show_shapes("drawn", arrows)

    def show_badges(self, badges: Iterable[Badge] = ()) -> None:
        old, self._badges = self._badges, list(badges)
        if old != self._badges:
            self._draw_shapes()

    def show_stars(self, squares: chess.SquareSet) -> None:
        if squares != self._stars:
            self._stars = squares
            self._draw_marks()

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

    # Gestures

    def press(self, square: chess.Square) -> bool:
        # A drawing that is kept must outlast the clicks that make a move.
        if self._on_draw is None or (self._input.selected is None and not self._position.piece_at(square)):
            self._change_drawing([])
        return self._input.press(square)

    def drag(self, point: Point) -> None:
        if self._held is None and self._input.selected is not None:
            self._held = self._input.selected
            self._pieces.lift(self._held)
            set_attribute(self.element, "data-holding", True)
        if self._held is not None:
            self._pieces.carry(self._held, point)

    def release(self, square: chess.Square | None) -> None:
        self._put_down(square if square is not None and self._input.is_target(square) else None)
        self._input.release(square)

    def sketch(self, arrow: Arrow | None, *, done: bool) -> None:
        if done and (self._input.premove or self._input.selected is not None):
            self._let_go()  # a right-click first takes back what is pending
        elif done and arrow:
            drawn = self._shapes.get("drawn", [])
            others = [old for old in drawn if (old.tail, old.head) != (arrow.tail, arrow.head)]
            erases = any(old.pgn() == arrow.pgn() for old in drawn)
            self._change_drawing(others if erases else [*others, arrow])
        self.show_shapes("sketch", [arrow] if arrow and not done else [])

    def _put_down(self, snap_to: chess.Square | None = None) -> None:
        held, self._held = self._held, None
        if held is not None:
            self._pieces.put_down(held, snap_to)
            set_attribute(self.element, "data-holding", False)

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
        self._input.let_go()

    # Drawing

    def _marks(self) -> list[tuple[chess.Square, str]]:
        position, input, found = self._position, self._input, []
        last_move = position.peek() if position.move_stack else None
        for move, kind in ((last_move, "last-move"), (input.premove, "premove")):
            if move:
                found += [(move.from_square, kind), (move.to_square, kind)]
        found += [(square, "star") for square in self._stars]
        if (king := position.king(position.turn)) is not None and position.is_check():
            found.append((king, "check"))
        if input.selected is not None:
            found.append((input.selected, "selected"))
        return found + [
            (to, "legal-capture" if takes else "legal-move") for to, takes in input.destinations.items()
        ]

    def _draw_input(self) -> None:
        move = self._input.promotion
        if move and not self._promotion:
            color, choose = self._position.turn, self._input.promote
            self._promotion = PromotionChoice(self.element, self._geometry, move.to_square, color, choose)
        elif self._promotion and not move:
            self._promotion.close()
            self._promotion = None
        self._draw_marks()

    def _draw_marks(self) -> None:
        found = self._marks()
        fill(self._mark_layer, *(marks.mark(self._geometry, square, kind) for square, kind in found))
        spoken = {square: _SPOKEN_MARKS[kind] for square, kind in found if kind in _SPOKEN_MARKS}
        self._squares.describe(self._position.piece_map(), spoken)

    def _draw_shapes(self) -> None:
        shapes = (marks.shape(self._geometry, arrow) for arrows in self._shapes.values() for arrow in arrows)
        fill(self._shape_layer, *shapes, *(marks.badge(self._geometry, badge) for badge in self._badges))
