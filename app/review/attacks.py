"""An attack on a king: a threat of mate, or repeated checks."""

import chess

from app.core.positions import Moves, after
from app.motifs.checks import mating_squares
from app.reasons.reason import LONGEST_COUNTED_MATE, Attack
from app.review.grades import is_mating
from app.review.questions import PASS, Known

_LATEST_THREAT, _LATEST_CHECK = 3, 9  # plies
_CHECKS = 3


def attack_in(known: Known, line: Moves) -> Attack | None:
    """By the side to move, who begins `line`. Raises `Unasked`."""
    board = known.board
    for plies in range(1, min(len(line), _LATEST_THREAT) + 1, 2):
        position = after(board, line[:plies])
        is_taken = line[plies:] and line[plies].to_square == line[plies - 1].to_square
        if not (position.is_check() or is_taken) and _threatens_mate(known, line[:plies], position):
            return Attack(line[:plies], threatens_mate=True)
    checks = _checks(board, line[:_LATEST_CHECK])
    if len(checks) >= _CHECKS and checks[0] <= 3 and board.pieces_mask(chess.QUEEN, board.turn):
        return Attack(line[: checks[1]], threatens_mate=False)
    return None


def _checks(board: chess.Board, line: Moves) -> list[int]:
    return [plies for plies in range(1, len(line) + 1, 2) if after(board, line[:plies]).is_check()]


def _threatens_mate(known: Known, moves: Moves, position: chess.Board) -> bool:
    if mating_squares(position, known.board.turn):
        return True
    # It is worth a search if the man bears on the squares around the king, or two steps from him.
    king, reach = position.king(position.turn), position.attacks(moves[-1].to_square)
    if king is None or all(chess.square_distance(king, square) > 2 for square in reach):
        return False
    score = known.after(*moves, PASS).score
    return is_mating(score) and (score.mate() or 0) <= LONGEST_COUNTED_MATE
