"""How evidence names things: squares as "e4", pieces as FEN letters, colours as "white" or "black"."""

from collections.abc import Iterable
from typing import Literal

import chess

ColorName = Literal["white", "black"]


def color_name(color: chess.Color) -> ColorName:
    return "white" if color else "black"


def letter(board: chess.Board, square: chess.Square) -> str:
    """The FEN letter of the piece on an occupied square."""
    return str(board.piece_at(square))


def letters(board: chess.Board, squares: Iterable[chess.Square]) -> tuple[str, ...]:
    return tuple(letter(board, square) for square in squares)


def names(squares: Iterable[chess.Square]) -> tuple[str, ...]:
    return tuple(chess.SQUARE_NAMES[square] for square in squares)


def squares_of(mask: chess.Bitboard) -> list[chess.Square]:
    return list(chess.scan_forward(mask))
