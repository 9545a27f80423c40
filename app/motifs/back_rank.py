"""Kings that cannot step off their first rank."""

from dataclasses import dataclass

import chess

from app.motifs.evidence import ColorName, color_name


@dataclass(frozen=True)
class BackRankWeakness:
    weak_color: ColorName
    king_square: str


def first_rank(color: chess.Color) -> chess.Bitboard:
    return chess.BB_RANK_1 if color else chess.BB_RANK_8


def find_back_rank_weaknesses(board: chess.Board) -> list[BackRankWeakness]:
    weaknesses = []
    for color in chess.COLORS:
        king = board.king(color)
        heavy_pieces = (board.rooks | board.queens) & board.occupied_co[not color]
        if king is None or not heavy_pieces or not chess.BB_SQUARES[king] & first_rank(color):
            continue
        exits = chess.BB_KING_ATTACKS[king] & ~first_rank(color) & ~board.occupied_co[color]
        without_king = board.occupied ^ chess.BB_SQUARES[king]
        if all(board.attackers_mask(not color, square, without_king) for square in chess.scan_forward(exits)):
            weaknesses.append(BackRankWeakness(color_name(color), chess.square_name(king)))
    return weaknesses
