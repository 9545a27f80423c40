"""What a move does to the safety or the activity of a king."""

from collections.abc import Iterator

import chess
from chess import Board

from app.analysis import analyze_king_safety
from app.core.positions import Moves, after
from app.motifs.checks import mating_squares
from app.review.claims import Change, Feature
from app.review.phases import Phase, phase_of

_ATTACK_PLIES = 6


def mate_threat(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def threats(line: Moves) -> list[chess.Square]:
        return mating_squares(after(board, line[:2]), not board.turn) if len(line) > 1 else []

    # A threat that was there already, or that comes with taking back, is not what the move allows.
    squares = [square for square in threats(played) if square not in mating_squares(board, not board.turn)]
    if squares and played[1].to_square != played[0].to_square and not threats(better):
        yield Change(Feature.MATE_THREAT, squares[0], 2)


def king_exposure(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    color, move = board.turn, played[0]
    if not board.pieces_mask(chess.QUEEN, not color) or phase_of(board) is Phase.ENDGAME:
        return
    position, alternative = after(board, [move]), after(board, better[:1])
    keeps_the_right = alternative.has_castling_rights(color) or board.is_castling(better[0])
    if keeps_the_right and move.from_square == board.king(color) and not board.is_castling(move):
        yield Change(Feature.CASTLING, move.to_square)
    is_checked = len(played) > 2 and position.gives_check(played[1]) and played[1] not in better[:2]
    if is_checked and position.has_castling_rights(color) and played[2].from_square == board.king(color):
        yield Change(Feature.KING_DRIVEN, played[2].to_square, 2)
    now, then, instead = (
        getattr(analyze_king_safety(each), chess.COLOR_NAMES[color])
        for each in (board.copy(stack=False), position, alternative)
    )
    fewer = len(then.pawn_shield) < min(len(now.pawn_shield), len(instead.pawn_shield))
    if now.castled and fewer and board.piece_type_at(move.from_square) == chess.PAWN:
        yield Change(Feature.KING_SHELTER, move.from_square)


def king_attack(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """One line has an attack on a king, and in the other that king is never checked."""
    if phase_of(board) is Phase.ENDGAME:
        return
    position = after(board, played[:1])
    if _is_attack(position, played[1:]) and not _checks(after(board, better[:1]), better[1:]):
        yield Change(Feature.KING_ATTACKED, played[1].to_square, 2)
    if _is_attack(board, better) and not _checks(board, played):
        yield Change(Feature.ATTACK_MISSED, better[0].to_square)


def _is_attack(board: Board, line: Moves) -> bool:
    """With the queen on, the king is made to run: by two checks, or by one and the loss of a pawn near it."""
    line, king, checks = line[: _ATTACK_PLIES + 1], board.king(not board.turn), _checks(board, line)
    end = after(board, line)
    if king is None or not checks or end.king(not board.turn) == king:
        return False
    square = line[0].to_square
    breaks_in = board.piece_type_at(square) == chess.PAWN and chess.square_distance(king, square) <= 2
    is_forceful = checks[0] <= 2 if breaks_in else checks[0] == 0 and len(checks) > 1
    return is_forceful and bool(end.pieces_mask(chess.QUEEN, board.turn))


def _checks(board: Board, line: Moves) -> list[int]:
    """Where in the line the side to move gives check, and does not just trade the checking man."""
    return [
        index
        for index in range(0, min(_ATTACK_PLIES, len(line) - 1), 2)
        if line[index + 1].to_square != line[index].to_square and after(board, line[: index + 1]).is_check()
    ]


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
