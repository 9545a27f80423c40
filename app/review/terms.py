"""Named terms of a position, and how they differ between the ends of two lines."""

from collections.abc import Callable

import chess
from chess import BB_SQUARES, Board, Color, Square

from app.core.positions import Moves, after

_COMPARED_PLIES = (4, 6, 8)
_ATTACK_WEIGHTS = {chess.KNIGHT: 2, chess.BISHOP: 2, chess.ROOK: 3, chess.QUEEN: 4}


def quiet_positions(board: Board, line: Moves) -> list[Board]:
    """A few positions along a line, none in the middle of a trade. One alone may be an accident."""
    plies = [ply for ply in _COMPARED_PLIES if ply <= len(line)]
    calm = [ply for ply in plies if ply == len(line) or line[ply].to_square != line[ply - 1].to_square]
    return [after(board, line[:ply]) for ply in calm]


def difference(board: Board, played: Moves, better: Moves, term: Callable[[Board], int]) -> float:
    """By how much a term is higher in the better line, on average. 0 if either line is too short to say."""
    ours, others = ([term(each) for each in quiet_positions(board, line)] for line in (played, better))
    return sum(others) / len(others) - sum(ours) / len(ours) if ours and others else 0


def reach(board: Board, square: Square) -> int:
    """The squares that a piece can go to, without those that enemy pawns guard."""
    color = bool(board.color_at(square))
    pawns = board.pieces_mask(chess.PAWN, not color)
    ahead = chess.shift_down(pawns) if color else chess.shift_up(pawns)
    barred = board.occupied_co[color] | chess.shift_left(ahead) | chess.shift_right(ahead)
    return (board.attacks_mask(square) & ~barred).bit_count()


def king_zone(board: Board, color: Color) -> chess.Bitboard:
    king = board.king(color)
    return 0 if king is None else chess.BB_KING_ATTACKS[king] | BB_SQUARES[king]


def is_sheltering(board: Board, pawn: Square) -> bool:
    """Whether the pawn stands in front of its king, on a wing."""
    color = bool(board.color_at(pawn))
    king = board.king(color)
    on_a_wing = king is not None and chess.square_file(king) not in (3, 4)
    return on_a_wing and bool(king_zone(board, color) & board.pawns & BB_SQUARES[pawn])


def doubled(board: Board, color: Color) -> int:
    """The pawns that stand behind another of their own."""
    pawns = board.pieces_mask(chess.PAWN, color)
    return pawns.bit_count() - sum(bool(pawns & file) for file in chess.BB_FILES)


def king_danger(board: Board, color: Color) -> int:
    """The weight of the enemy pieces that bear on the squares around a king. One alone is no attack."""
    zone = king_zone(board, color)
    weights = [
        weight
        for kind, weight in _ATTACK_WEIGHTS.items()
        for square in board.pieces(kind, not color)
        if board.attacks_mask(square) & zone
    ]
    return sum(weights) if len(weights) > 1 else 0
