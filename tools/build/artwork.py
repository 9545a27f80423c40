"""The style sheet and the sprite of pieces and icons."""

import re
from urllib.parse import quote

import chess
import chess.svg

from tools.paths import STATIC

_SVG = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
# The other sheets may override these, whatever their names.
_FIRST_SHEETS = ("tokens", "base", "controls", "shell", "stage", "board")


def _piece_id(symbol: str) -> str:
    return ("w" if symbol.isupper() else "b") + symbol.upper()


def _burnett(symbol: str) -> str:
    return re.sub(r' (id|class)="[^"]*"', "", chess.svg.PIECES[symbol])


def _as_symbol(name: str, svg: str) -> str:
    return (
        re.sub(r"<svg\b", f'<symbol id="{name}"', svg.strip(), count=1).removesuffix("</svg>") + "</symbol>"
    )


def sprite() -> str:
    """Symbols named `icon-NAME` and `SET-wK` … `SET-bP`, from static/icons/ and static/pieces/SET/."""
    symbols = [
        f'<symbol id="burnett-{_piece_id(symbol)}" viewBox="0 0 45 45">{_burnett(symbol)}</symbol>'
        for symbol in chess.svg.PIECES
    ]
    for path in sorted(STATIC.glob("pieces/*/*.svg")):
        symbols.append(_as_symbol(f"{path.parent.name}-{path.stem}", path.read_text("utf-8")))
    for path in sorted(STATIC.glob("icons/*.svg")):
        symbols.append(_as_symbol(f"icon-{path.stem}", path.read_text("utf-8")))
    return "".join(symbols)


def data_url(svg: str) -> str:
    return "data:image/svg+xml," + quote(svg.strip(), safe=" /=:,;")


def _starting_pieces() -> str:
    shapes = "".join(f'<g id="{_piece_id(symbol)}">{_burnett(symbol)}</g>' for symbol in chess.svg.PIECES)
    placed = "".join(
        f'<use href="#{_piece_id(piece.symbol())}" x="{square % 8 * 45}" y="{(7 - square // 8) * 45}"/>'
        for square, piece in chess.Board().piece_map().items()
    )
    return f'<svg {_SVG} viewBox="0 0 360 360"><defs>{shapes}</defs>{placed}</svg>'


def style_sheet() -> str:
    """All of static/css/, with the pictures that show before Python starts."""
    sheets = {path.stem: path.read_text("utf-8") for path in sorted(STATIC.glob("css/*.css"))}
    ordered = [sheets.pop(name) for name in _FIRST_SHEETS] + list(sheets.values())
    pictures = {"starting-pieces": _starting_pieces(), "logo": (STATIC / "logo.svg").read_text("utf-8")}
    variables = "".join(f'--{name}: url("{data_url(svg)}");' for name, svg in pictures.items())
    return for_older_browsers("\n".join([*ordered, f".boot-board, .brand {{{variables}}}"]))


def for_older_browsers(css: str) -> str:
    """Spell out `light-dark()`, which Safari has only from 17.5, as two switches of which one is empty."""
    css = re.sub(r"light-dark\(([^,]+), (#\w+)\)", r"var(--if-light, \1) var(--if-dark, \2)", css)
    light, dark = "--if-light: initial; --if-dark: ;", "--if-light: ; --if-dark: initial;"
    css = css.replace("color-scheme: light;", f"color-scheme: light; {light}")
    css = css.replace("color-scheme: dark;", f"color-scheme: dark; {dark}")
    return f":root {{ {light} }}\n@media (prefers-color-scheme: dark) {{ :root {{ {dark} }} }}\n{css}"
