"""Icons and pieces, which all refer to one sprite in the page."""

import pkgutil
import re

import chess

from app.browser.dom import Element, document, fill, svg

_SPRITE = (
    pkgutil.get_data("app.drawing", "sprite.svg") or b""
).decode()  # now, so that the snapshot holds it


def piece_sets() -> list[str]:
    return re.findall(r'id="([a-z]+)-wK"', _SPRITE)


def install_sprite() -> None:
    sprite = svg("svg.sprite", aria_hidden=True)
    sprite.innerHTML = _SPRITE + '<g id="chosen-pieces"></g>'  # the build's own markup
    document.body.append(sprite)


def use_piece_set(name: str) -> None:
    sets = piece_sets()
    chosen = name if name in sets else sets[0]
    codes = (color + kind for color in "wb" for kind in "KQRBNP")
    symbols = (
        svg(
            "symbol",
            svg("use", href=f"#{chosen}-{code}", width=1, height=1),
            id=f"piece-{code}",
            viewBox="0 0 1 1",
        )
        for code in codes
    )
    fill(document.getElementById("chosen-pieces"), *symbols)


def piece_reference(piece: chess.Piece, piece_set: str = "piece") -> str:
    return f"#{piece_set}-{'w' if piece.color else 'b'}{piece.symbol().upper()}"


def piece_image(piece: chess.Piece, piece_set: str = "piece") -> Element:
    """A piece of the chosen set, or of a named one."""
    return svg("svg.piece-image", svg("use", href=piece_reference(piece, piece_set)), aria_hidden=True)


def icon(name: str) -> Element:
    """One of static/icons/."""
    return svg("svg.icon", svg("use", href=f"#icon-{name}"), aria_hidden=True)
