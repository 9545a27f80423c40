"""A position as a still picture, for paper or a file."""

from collections.abc import Iterable
from urllib.parse import quote

import chess
from chess.pgn import Arrow

from app.browser.dom import Element, document, svg, window
from app.drawing import marks
from app.drawing.geometry import BOARD, SQUARE, Geometry
from app.drawing.sprite import piece_reference

_MARGIN = 44  # holds the coordinates
_SIZE = BOARD + 2 * _MARGIN
_PICTURE_PIXELS = 1200
_INKS = {"green": "#15781b", "red": "#c02020", "blue": "#1450b8", "yellow": "#e68f00"}


def diagram(
    board: chess.Board,
    bottom: chess.Color,
    arrows: Iterable[Arrow] = (),
    *,
    light: str = "#ffffff",
    dark: str = "#c9c9c9",
) -> Element:
    """It carries its own colours, as a picture has no style sheet. A dot shows whose move it is."""
    geometry = Geometry(bottom)
    corners = map(geometry.corner, chess.SquareSet(chess.BB_DARK_SQUARES))
    turn_y = BOARD - 20 if board.turn == bottom else 20
    return svg(
        "svg.diagram",
        svg("rect", x=-_MARGIN, y=-_MARGIN, width=_SIZE, height=_SIZE, fill="#ffffff"),
        svg("rect", width=BOARD, height=BOARD, fill=light),
        svg("path", d="".join(f"M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z" for x, y in corners), fill=dark),
        svg("rect", width=BOARD, height=BOARD, fill="none", stroke="#222222", stroke_width=3),
        svg("g", *_coordinates(geometry), font_family="sans-serif", font_size=30, text_anchor="middle"),
        svg("circle", cx=BOARD + 24, cy=turn_y, r=15, fill="#fff" if board.turn else "#000", stroke="#000"),
        *(_piece(geometry, square, piece) for square, piece in board.piece_map().items()),
        *(_shape(geometry, arrow) for arrow in arrows),
        viewBox=f"-{_MARGIN} -{_MARGIN} {_SIZE} {_SIZE}",
        role="img",
        aria_label=f"The position {board.epd()}",
    )


def _coordinates(geometry: Geometry) -> Iterable[Element]:
    for index in range(8):
        x, y = geometry.centre(chess.square(index, index))
        yield svg("text", chess.FILE_NAMES[index], x=x, y=BOARD + 32)
        yield svg("text", chess.RANK_NAMES[index], x=-22, y=y + 10)


def _piece(geometry: Geometry, square: chess.Square, piece: chess.Piece) -> Element:
    x, y = geometry.corner(square)
    return svg("use", href=piece_reference(piece), x=x, y=y, width=SQUARE, height=SQUARE)


def _shape(geometry: Geometry, arrow: Arrow) -> Element:
    ink = _INKS.get(arrow.color, _INKS["green"])
    paint = {"fill": "none", "stroke": ink, "stroke_width": 7} if arrow.tail == arrow.head else {"fill": ink}
    return svg("g", marks.shape(geometry, arrow), opacity=0.75, **paint)


async def picture_address(board: chess.Board, bottom: chess.Color, arrows: Iterable[Arrow] = ()) -> str:
    """A PNG in the chosen colours and pieces, as a data URL."""
    style = window.getComputedStyle(document.documentElement)
    light, dark = (style.getPropertyValue(f"--{shade}-square") for shade in ("light", "dark"))
    drawing = diagram(board, bottom, arrows, light=light, dark=dark)
    drawing.append(svg("defs", document.querySelector("svg.sprite").cloneNode(True)))
    canvas, image = document.createElement("canvas"), window.Image.new()
    for side in ("width", "height"):
        for element in (drawing, canvas):
            element.setAttribute(side, str(_PICTURE_PIXELS))
    image.src = "data:image/svg+xml," + quote(window.XMLSerializer.new().serializeToString(drawing))
    await image.decode()
    canvas.getContext("2d").drawImage(image, 0, 0)
    return str(canvas.toDataURL("image/png"))
