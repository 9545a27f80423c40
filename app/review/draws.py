"""Draws by force: one that a move makes, allows or passes up."""

import chess

from app.core.positions import after, continued
from app.reasons.reason import Fact
from app.review.evaluation import Evaluation

_ENDLESS_CHECKS = 7  # plies
_LEVEL = range(-5, 6)  # centipawns


def draw_on(position: chess.Board) -> Fact:
    """Of a game that has just ended, and not in mate."""
    if position.is_stalemate():
        return Fact.STALEMATE
    if position.is_insufficient_material():
        return Fact.NO_MATERIAL
    return Fact.FIFTY_MOVES if position.is_fifty_moves() else Fact.REPETITION


def forced_draw(position: chess.Board, evaluation: Evaluation) -> Fact | None:
    """One that the side to move can force. `position` has its history."""
    if _is_stalemate_trick(position, evaluation):
        return Fact.STALEMATE_TRICK
    if _can_claim_repetition(position, evaluation):
        return Fact.THIRD_TIME
    return Fact.PERPETUAL if _is_perpetual(position, evaluation) else None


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
