"""Draws by force: one that a move makes, allows or passes up."""

import chess

from app.core.positions import after, continued
from app.review.claims import Kind
from app.review.evaluation import Evaluation

_ENDLESS_CHECKS = 7  # plies
_LEVEL = range(-5, 6)  # centipawns


def allowed_draw(position: chess.Board, reply: Evaluation) -> Kind | None:
    """`position` is the one after the move, with its history."""
    if _is_stalemate_trick(position, reply):
        return Kind.ALLOWS_STALEMATE
    if _can_claim_repetition(position, reply):
        return Kind.ALLOWS_REPETITION
    return Kind.ALLOWS_PERPETUAL if _is_perpetual(position, reply) else None


def missed_draw(board: chess.Board, before: Evaluation) -> Kind | None:
    if _is_stalemate_trick(board, before):
        return Kind.MISSES_STALEMATE
    if _can_claim_repetition(board, before):
        return Kind.MISSES_REPETITION
    return Kind.MISSES_PERPETUAL if _is_perpetual(board, before) else None


def _can_claim_repetition(position: chess.Board, evaluation: Evaluation) -> bool:
    """Whether the side to move draws by bringing a position about for the third time."""
    return evaluation.score.score() in _LEVEL and continued(position, evaluation.line[:1]).is_repetition(3)


def _is_stalemate_trick(position: chess.Board, evaluation: Evaluation) -> bool:
    """Whether the side to move gives a man away, and is soon left without a move."""
    line = evaluation.line
    if len(line) not in (2, 4) or evaluation.score.score() not in _LEVEL:
        return False
    return after(position, line[:-1]).is_capture(line[-1]) and after(position, line).is_stalemate()


def _is_perpetual(position: chess.Board, evaluation: Evaluation) -> bool:
    """Whether the side to move draws by checks that repeat or never end, perhaps after a sacrifice."""
    if evaluation.score.score() not in _LEVEL:
        return False
    walk = position.copy(stack=False)
    for move in evaluation.line:
        opens_the_king = not walk.move_stack and walk.is_capture(move)
        walk.push(move)
        if walk.turn != position.turn and not (walk.is_check() or opens_the_king):
            return False
        if walk.is_repetition(2):
            return True
    return len(evaluation.line) >= _ENDLESS_CHECKS
