"""An attack on a king: a threat of mate, or repeated checks."""

import chess

from app.core.positions import Moves, after
from app.motifs.checks import mating_squares
from app.reasons.reason import LONGEST_COUNTED_MATE, Attack
from app.review.grades import is_mating
from app.review.questions import PASS, Known

_LATEST_CHECK = 9  # plies
_CHECKS = 3


def attack_in(known: Known, line: Moves) -> Attack | None:
    """By the side to move, who begins `line`. Raises `Unasked`."""
    board = known.board
    position = after(board, line[:1])
    is_taken = line[1:] and line[1].to_square == line[0].to_square
    if not (position.is_check() or is_taken) and _threatens_mate(known, line[0], position):
        return Attack.MATE_THREAT
    checks = _checks(board, line[:_LATEST_CHECK])
    if len(checks) >= _CHECKS and checks[0] <= 3 and board.pieces_mask(chess.QUEEN, board.turn):
        return Attack.CHECKS
    return None


def _checks(board: chess.Board, line: Moves) -> list[int]:
    return [plies for plies in range(1, len(line) + 1, 2) if after(board, line[:plies]).is_check()]


def _threatens_mate(known: Known, move: chess.Move, position: chess.Board) -> bool:
    if mating_squares(position, known.board.turn):
        return True
    # It is worth a search if the man bears on the squares around the king, or two steps from him.
    king, reach = position.king(position.turn), position.attacks(move.to_square)
    if king is None or all(chess.square_distance(king, square) > 2 for square in reach):
        return False
    score = known.after(move, PASS).score
    return is_mating(score) and (score.mate() or 0) <= LONGEST_COUNTED_MATE
