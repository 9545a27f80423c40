"""The 64 squares and their coordinates, as a grid that a keyboard and a screen reader can walk."""

from collections.abc import Callable

import chess

from app.browser.dom import Element, Event, data_of, fill, set_attribute, svg
from app.drawing.geometry import SQUARE, Geometry

_STEPS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


def _shade(square: chess.Square) -> str:
    return "light" if chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES else "dark"


class Squares:
    def __init__(self, geometry: Geometry, on_press: Callable[[chess.Square], object]) -> None:
        self._geometry = geometry
        self._on_press = on_press
        self._cells: dict[chess.Square, Element] = {}
        self._labels: dict[chess.Square, str] = {}
        self._cursor = chess.E2
        self.grid = svg("g.squares", role="grid", aria_label="Chess board", on_keydown=self._key)
        self.coordinates = svg("g.coordinates", aria_hidden=True)
        self.lay_out()

    def lay_out(self) -> None:
        # Plain markup, from constants alone: 64 squares built call by call would slow start-up.
        order = sorted(chess.SQUARES, key=lambda square: self._geometry.corner(square)[::-1])
        rows = ("".join(map(self._cell, order[start : start + 8])) for start in range(0, 64, 8))
        self.grid.innerHTML = "".join(f'<g role="row">{row}</g>' for row in rows)
        self._cells = dict(zip(order, self.grid.querySelectorAll("rect"), strict=True))
        self._labels = {square: f"{chess.square_name(square)}, empty" for square in order}
        ranks = (self._coordinate(square, 1, 3, 21) for square in order[::8])
        files = (self._coordinate(square, 0, 98, 94) for square in order[56:])
        fill(self.coordinates, *ranks, svg("g", *files, text_anchor="end"))

    def _cell(self, square: chess.Square) -> str:
        x, y = self._geometry.corner(square)
        name = chess.square_name(square)
        return (
            f'<rect class="{_shade(square)}" data-square="{name}" role="gridcell" aria-label="{name}, empty" '
            f'tabindex="{0 if square == self._cursor else -1}" '
            f'x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}"/>'
        )

    def _coordinate(self, square: chess.Square, letter: int, right: int, down: int) -> Element:
        x, y = self._geometry.corner(square)
        return svg(f"text.on-{_shade(square)}", chess.square_name(square)[letter], x=x + right, y=y + down)

    def describe(self, pieces: dict[chess.Square, chess.Piece], notes: dict[chess.Square, str]) -> None:
        """Name each square by its piece and by what is marked on it."""
        for square, cell in self._cells.items():
            piece = pieces.get(square)
            content = (
                f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}" if piece else "empty"
            )
            label = ", ".join(filter(None, (chess.square_name(square), content, notes.get(square))))
            if label != self._labels[square]:
                self._labels[square] = label
                set_attribute(cell, "aria-label", label)

    def focus(self, square: chess.Square | None = None) -> None:
        set_attribute(self._cells[self._cursor], "tabindex", -1)
        self._cursor = self._cursor if square is None else square
        set_attribute(self._cells[self._cursor], "tabindex", 0)
        self._cells[self._cursor].focus()

    def _key(self, event: Event) -> None:
        here = chess.parse_square(data_of(event.target, "square"))
        if event.key in _STEPS:
            (x, y), (right, down) = self._geometry.centre(here), _STEPS[event.key]
            there = self._geometry.square_at((x + right * SQUARE, y + down * SQUARE))
            self.focus(here if there is None else there)
        elif event.key in ("Enter", " "):
            self.focus(here)
            self._on_press(here)
        else:
            return
        event.preventDefault()
