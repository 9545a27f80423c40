"""What a move does to the safety or the activity of a king."""

from collections.abc import Iterator

import chess
from chess import Board

from app.analysis import analyze_king_safety
from app.core.positions import Moves, after
from app.review.claims import Change, Feature
from app.review.phases import Phase, phase_of
from app.review.terms import king_danger, quiet_positions


def king_exposure(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    color, move = board.turn, played[0]
    if not board.pieces_mask(chess.QUEEN, not color) or phase_of(board) is Phase.ENDGAME:
        return
    position, alternative = after(board, [move]), after(board, better[:1])
    keeps_the_right = alternative.has_castling_rights(color) or board.is_castling(better[0])
    if keeps_the_right and move.from_square == board.king(color) and not board.is_castling(move):
        yield Change(Feature.CASTLING, move.to_square)
    now, then, instead = (
        getattr(analyze_king_safety(each), chess.COLOR_NAMES[color])
        for each in (board.copy(stack=False), position, alternative)
    )
    fewer = len(then.pawn_shield) < min(len(now.pawn_shield), len(instead.pawn_shield))
    is_felt = any(king_danger(end, color) for end in quiet_positions(board, played))
    if now.castled and fewer and is_felt and board.piece_type_at(move.from_square) == chess.PAWN:
        yield Change(Feature.KING_SHELTER, move.from_square)


def king_activity(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    king = board.king(board.turn)
    if king is None or board.queens or phase_of(board) is not Phase.ENDGAME or board.is_check():
        return

    def distance(move: chess.Move) -> int:
        square = move.to_square if move.from_square == king else king
        return min(chess.square_distance(square, centre) for centre in chess.SquareSet(chess.BB_CENTER))

    steps_in = distance(better[0]) < distance(chess.Move(king, king)) <= distance(played[0])
    if steps_in and not board.is_capture(better[0]) and not board.is_capture(played[0]):
        yield Change(Feature.KING_ACTIVITY, better[0].to_square)
