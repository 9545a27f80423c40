"""A board with no rules: any piece goes anywhere, and one dragged off it is gone."""

from collections.abc import Callable
from typing import Literal

import chess
from chess.pgn import Arrow

from app.browser.dom import Event, data_of, el, fill, set_attribute, svg
from app.controllers.analyse.position_setup import PositionSetup
from app.drawing import marks
from app.drawing.geometry import BOARD, Geometry, Point
from app.drawing.gestures import Gestures
from app.drawing.pieces import Pieces
from app.drawing.squares import Squares

Tool = chess.Piece | Literal["move", "remove"]


class EditorBoard:
    """Changes `setup`, then calls `on_change`, which is to call `draw`."""

    def __init__(self, setup: PositionSetup, on_change: Callable[[], None]) -> None:
        self.setup = setup
        self.tool: Tool = "move"
        self._on_change = on_change
        self._selected: chess.Square | None = None
        self._carried_to: Point | None = None
        self._geometry = Geometry()
        self._squares = Squares(self._geometry, self.press)
        self._pieces = Pieces(self._geometry)
        self._marks = svg("g.marks", aria_hidden=True)
        layers = self._squares.grid, self._marks, self._squares.coordinates, self._pieces.layer
        surface = svg("svg", *layers, viewBox=f"0 0 {BOARD} {BOARD}", role="presentation")
        self._gestures = Gestures(surface, self._geometry, self)
        self.element = el("div.board", surface, id="board", data_bottom="white", on_keydown=self._key)

    @property
    def bottom(self) -> chess.Color:
        return self._geometry.bottom

    def flip(self) -> None:
        self._gestures.cancel()
        self._geometry.bottom = not self.bottom
        set_attribute(self.element, "data-bottom", chess.COLOR_NAMES[self.bottom])
        self._squares.lay_out()
        self._pieces.clear()

    def draw(self) -> None:
        pieces = self.setup.board.piece_map()
        selected = [square for square in pieces if square == self._selected and self.tool == "move"]
        self._pieces.show(pieces)
        self._squares.describe(pieces, dict.fromkeys(selected, "selected"))
        fill(self._marks, *(marks.mark(self._geometry, square, "selected") for square in selected))
        set_attribute(self.element, "data-fen", self.setup.fen())

    # What the gestures mean

    def press(self, square: chess.Square) -> bool:
        origin, self._selected = self._selected, None
        if self.tool != "move":
            is_erasing = self.tool in ("remove", self.setup.board.piece_at(square))
            self.setup.put(
                square, self.tool if isinstance(self.tool, chess.Piece) and not is_erasing else None
            )
        elif origin is None or not self.setup.board.piece_at(origin):
            self._selected = square if self.setup.board.piece_at(square) else None
        elif origin != square:
            self.setup.move(origin, square)
        self._on_change()
        return self._selected is not None

    def drag(self, point: Point) -> None:
        if self._selected is not None:
            if self._carried_to is None:
                self._pieces.lift(self._selected)
                set_attribute(self.element, "data-holding", True)
            self._carried_to = point
            self._pieces.carry(self._selected, point)

    def release(self, square: chess.Square | None) -> None:
        origin, point, self._carried_to = self._selected, self._carried_to, None
        if origin is None or point is None:
            return  # a click: the piece stays selected
        self._selected = None
        self._pieces.put_down(origin, square)
        set_attribute(self.element, "data-holding", False)
        if square is not None:
            self.setup.move(origin, square)
        elif self._geometry.square_at(point) is None:  # and not a drag that was cancelled
            self.setup.put(origin, None)
        self._on_change()

    def sketch(self, arrow: Arrow | None, *, done: bool) -> None:
        """A right-click clears a square."""
        if done and arrow and arrow.tail == arrow.head:
            self.setup.put(arrow.head, None)
            self._on_change()

    def _key(self, event: Event) -> None:
        """On a square, a FEN letter places that piece and Delete clears it."""
        square, key = chess.parse_square(data_of(event.target, "square")), str(event.key)
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        if key in ("Delete", "Backspace"):
            self.setup.put(square, None)
        elif key.lower() in chess.PIECE_SYMBOLS:
            self.setup.put(square, chess.Piece.from_symbol(key))
        elif key == "Escape":
            self._gestures.cancel()
            self._selected = None
        else:
            return
        event.preventDefault()
        self._on_change()
