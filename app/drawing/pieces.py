"""The pieces. One that moves keeps its element, so that CSS can glide it."""

import chess

from app.browser.dom import Element, svg
from app.drawing.geometry import SQUARE, Geometry, Point
from app.drawing.sprite import piece_reference


class Pieces:
    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._standing: dict[chess.Square, tuple[chess.Piece, Element]] = {}
        self.layer = svg("g.pieces", aria_hidden=True)

    def show(self, pieces: dict[chess.Square, chess.Piece]) -> None:
        left = {square: old for square, old in self._standing.items() if pieces.get(square) != old[0]}
        for square in left:
            del self._standing[square]
        for square, piece in pieces.items():
            if square in self._standing:
                continue
            origins = [origin for origin, (old, _) in left.items() if old == piece]
            if origins:
                _, element = left.pop(min(origins, key=lambda origin: chess.square_distance(origin, square)))
            else:
                element = svg("use.piece", href=piece_reference(piece), width=SQUARE, height=SQUARE)
                self.layer.append(element)
            self._standing[square] = piece, element
            _place(element, self._geometry.corner(square))
        for _, element in left.values():
            element.remove()

    def clear(self) -> None:
        """Whatever is shown next appears in place, with no glide."""
        self._standing.clear()
        self.layer.replaceChildren()

    def lift(self, square: chess.Square) -> None:
        _, element = self._standing[square]
        element.classList.add("held")
        self.layer.append(element)  # SVG has no z-index

    def carry(self, square: chess.Square, point: Point) -> None:
        _place(self._standing[square][1], (point[0] - SQUARE / 2, point[1] - SQUARE / 2))

    def put_down(self, square: chess.Square, snap_to: chess.Square | None) -> None:
        """Snap a held piece to where it was dropped. It glides on to wherever it belongs from there."""
        _, element = self._standing[square]
        if snap_to is not None:
            _place(element, self._geometry.corner(snap_to))
            element.getBoundingClientRect()  # applies the snap before gliding is back on
        element.classList.remove("held")
        _place(element, self._geometry.corner(square))


def _place(element: Element, corner: Point) -> None:
    element.style.transform = f"translate({corner[0]:g}px, {corner[1]:g}px)"
