"""What is drawn on squares: highlights, dots, rings, arrows, circles and badges."""

import math
from dataclasses import dataclass

import chess
from chess.pgn import Arrow

from app.browser.dom import Element, svg
from app.drawing.geometry import BOARD, SQUARE, Geometry

_ROUND_MARKS = {"legal-move": 15, "legal-capture": 45, "check": 46}
_STAR = "M0-36 10-13 35-11 16 6 22 31 0 18-22 31-16 6-35-11-10-13z"
_COLORS = ("green", "red", "blue", "yellow")


@dataclass(frozen=True)
class Badge:
    """A symbol in a square's corner. Its colour is `--badge`, which CSS sets for the class `kind`."""

    square: chess.Square
    text: str
    kind: str


def mark(geometry: Geometry, square: chess.Square, kind: str) -> Element:
    if kind == "star":
        place = "translate({:g} {:g})".format(*geometry.centre(square))
        return svg("path.star", d=_STAR, transform=place, data_at=chess.square_name(square))
    if kind in _ROUND_MARKS:
        x, y = geometry.centre(square)
        return svg(f"circle.{kind}", cx=x, cy=y, r=_ROUND_MARKS[kind], data_at=chess.square_name(square))
    x, y = geometry.corner(square)
    return svg(f"rect.{kind}", x=x, y=y, width=SQUARE, height=SQUARE, data_at=chess.square_name(square))


def shape(geometry: Geometry, arrow: Arrow) -> Element:
    """An arrow, or a circle where head and tail are one square."""
    color = arrow.color if arrow.color in _COLORS else _COLORS[0]
    (x, y), (head_x, head_y) = geometry.centre(arrow.tail), geometry.centre(arrow.head)
    squares = chess.square_name(arrow.tail)
    if arrow.tail == arrow.head:
        return svg(f"circle.circle.{color}", cx=x, cy=y, r=45, data_at=squares)
    tip = math.hypot(head_x - x, head_y - y) - 6
    neck = tip - 40
    return svg(
        f"path.arrow.{color}",
        d=f"M22 -9H{neck:.0f}V-26L{tip:.0f} 0L{neck:.0f} 26V9H22z",
        transform=f"translate({x:g} {y:g}) rotate({math.degrees(math.atan2(head_y - y, head_x - x)):.2f})",
        data_at=squares + chess.square_name(arrow.head),
    )


def badge(geometry: Geometry, shown: Badge) -> Element:
    left, top = geometry.corner(shown.square)
    x, y = min(left + SQUARE - 8, BOARD - 22), max(top + 8, 22)
    return svg(
        f"g.board-badge.{shown.kind}", svg("circle", cx=x, cy=y, r=20), svg("text", shown.text, x=x, y=y)
    )
