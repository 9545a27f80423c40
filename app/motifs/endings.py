"""The geometry of endings: the opposition, key squares, a pawn's square, and results with three men."""

import base64
import functools
import zlib

import chess
from chess import BB_SQUARES, Bitboard, Board, Color, Square

from app.core.positions import relative_rank
from app.motifs.pawn_table import PACKED


def has_opposition(board: Board, color: Color) -> bool:
    """Whether the kings face each other with one square between them, and the other one has to move."""
    first, second = chess.lsb(board.kings), chess.msb(board.kings)
    faces = chess.square_distance(first, second) == chess.square_manhattan_distance(first, second) == 2
    return faces and board.turn != color


def key_squares(pawn: Square, color: Color) -> Bitboard:
    """With king and pawn against king, the pawn promotes once its own king stands on one of these."""
    file, rank = chess.square_file(pawn), relative_rank(pawn, color)
    if file in (0, 7):
        files, ranks = [1 if file == 0 else 6], [6, 7]
    else:
        files = [file - 1, file, file + 1]
        ranks = [rank + 2] if rank < 4 else [min(rank + 1, 6), min(rank + 2, 7)]
    squares = (chess.square(each, ahead if color else 7 - ahead) for each in files for ahead in ranks)
    return int(chess.SquareSet(squares)) & ~BB_SQUARES[pawn]


def can_catch(board: Board, pawn: Square) -> bool:
    """The rule of the square: whether the enemy king reaches this pawn in time, given whose turn it is."""
    color = bool(board.color_at(pawn))
    king = board.king(not color)
    steps = min(5, 7 - relative_rank(pawn, color))
    goal = chess.square(chess.square_file(pawn), 7 if color else 0)
    return king is not None and chess.square_distance(king, goal) - (board.turn != color) <= steps


@functools.cache
def _pawn_table() -> bytes:
    return zlib.decompress(base64.b64decode(PACKED))


def is_lone_pawn(board: Board) -> bool:
    return board.occupied.bit_count() == 3 and bool(board.pawns)


def exact_winner(board: Board) -> Color | None:
    """With three men at most, leaving the fifty-move rule aside. None for a draw."""
    if not (men := board.pawns | board.rooks | board.queens):
        return None
    man = chess.lsb(men)
    color = bool(board.color_at(man))
    if not board.pawns:
        is_saved = board.turn != color and (board.is_stalemate() or any(board.generate_legal_captures()))
        return None if is_saved else color
    flip = (0 if color else 56) ^ (7 if chess.square_file(man) > 3 else 0)
    pawn, king, other = (
        chess.lsb(each) ^ flip
        for each in (men, *(board.kings & board.occupied_co[side] for side in (color, not color)))
    )
    place = 4 * (chess.square_rank(pawn) - 1) + chess.square_file(pawn)
    bit = ((2 * place + (board.turn != color)) * 64 + king) * 64 + other
    return color if _pawn_table()[bit >> 3] >> (bit & 7) & 1 else None
