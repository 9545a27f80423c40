"""How far each side has brought its pieces out."""

from dataclasses import dataclass

import chess
from chess import Bitboard, Board, Color

from app.motifs.back_rank import first_rank
from app.motifs.king_safety import has_castled


@dataclass(frozen=True)
class Development:
    white_developed: int
    black_developed: int
    white_castled: bool
    black_castled: bool


def analyze_development(board: Board) -> Development:
    """Counts the surviving knights and bishops that are off their home squares."""
    developed = (board.knights | board.bishops) & ~minor_pieces_at_home(board)
    white, black = (
        (developed & board.occupied_co[color]).bit_count() for color in (chess.WHITE, chess.BLACK)
    )
    return Development(white, black, has_castled(board, chess.WHITE), has_castled(board, chess.BLACK))


def minor_pieces_at_home(board: Board) -> Bitboard:
    return _at_home(board, chess.WHITE) | _at_home(board, chess.BLACK)


def _at_home(board: Board, color: Color) -> Bitboard:
    knights, bishops = board.knights, board.bishops
    if not board.chess960:  # where any square of the first rank may be home
        knights &= chess.BB_FILE_B | chess.BB_FILE_G
        bishops &= chess.BB_FILE_C | chess.BB_FILE_F
    return (knights | bishops) & board.occupied_co[color] & first_rank(color)
