"""What pieces are worth, in pawns."""

from dataclasses import dataclass

import chess

from app.core.material import POINTS

_VALUES = {**POINTS, chess.KING: 0}
KING_WORTH = 100  # as a target, or as a stake in an exchange, the king outweighs everything


@dataclass(frozen=True)
class Material:
    white: int
    black: int
    balance: int
    white_bishop_pair: bool
    black_bishop_pair: bool


def get_piece_value(piece: chess.Piece | chess.PieceType | str) -> int:
    """1, 3, 3, 5 or 9 for a piece, a piece type or a FEN letter. The king is never traded, and counts 0."""
    if isinstance(piece, str):
        piece = chess.Piece.from_symbol(piece)
    return _VALUES[piece.piece_type if isinstance(piece, chess.Piece) else piece]


def worth(board: chess.Board, square: chess.Square) -> int:
    """What is at stake on a square: 0 if it is empty, and most of all for a king."""
    piece_type = board.piece_type_at(square)
    if piece_type is None:
        return 0
    return _VALUES[piece_type] or KING_WORTH


def material(board: chess.Board, color: chess.Color) -> int:
    return sum(value * board.pieces_mask(kind, color).bit_count() for kind, value in _VALUES.items())


def lead(board: chess.Board, color: chess.Color) -> int:
    return material(board, color) - material(board, not color)


def analyze_material(board: chess.Board) -> Material:
    def has_pair(color: chess.Color) -> bool:
        bishops = board.pieces_mask(chess.BISHOP, color)
        return bool(bishops & chess.BB_LIGHT_SQUARES and bishops & chess.BB_DARK_SQUARES)

    white, black = material(board, chess.WHITE), material(board, chess.BLACK)
    return Material(white, black, white - black, has_pair(chess.WHITE), has_pair(chess.BLACK))
