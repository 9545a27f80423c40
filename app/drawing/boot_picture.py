"""The pieces of the game in hand as a picture, which the loader shows while Python starts."""

import contextlib

import chess

from app.browser.dom import document, find
from app.drawing.geometry import BOARD, SQUARE, Geometry
from app.drawing.sprite import piece_reference
from app.store.backend import Backend, StorageError

_KEY = "kibitz-boot:pieces"  # static/js/loader.js reads it


def keep_boot_picture(storage: Backend, position: chess.Board, bottom: chess.Color) -> None:
    shapes, placed = {}, []
    for square, piece in position.piece_map().items():
        shape = str(find(document.body, f"{piece_reference(piece)} > use").getAttribute("href"))
        shapes[shape] = find(document.body, shape).outerHTML
        x, y = Geometry(bottom).corner(square)
        placed.append(f'<use href="{shape}" x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}"/>')
    content = "".join([*shapes.values(), *placed])
    with contextlib.suppress(StorageError):
        storage.set(
            _KEY, f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {BOARD} {BOARD}">{content}</svg>'
        )
