"""Captured pieces and the material balance, as shown beside the players."""

import chess

POINTS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def balance(board: chess.Board) -> int:
    """White's lead in pawns. It counts what stands on the board, so promotions are in it."""
    return sum(
        points * (len(board.pieces(kind, chess.WHITE)) - len(board.pieces(kind, chess.BLACK)))
        for kind, points in POINTS.items()
    )


def captured_piece(before: chess.Board, move: chess.Move) -> chess.Piece | None:
    if not move or not before.is_capture(move):
        return None
    return chess.Piece(before.piece_type_at(move.to_square) or chess.PAWN, not before.turn)
