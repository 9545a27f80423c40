"""The errors that are worth a stop, and the few that decided the game."""

from collections.abc import Iterable, Iterator

import chess

from app.reasons.reason import LONGEST_COUNTED_MATE
from app.review.grades import WINNING, is_mating
from app.review.moves import ReviewedMove
from app.review.review import Review

_MOST_KEY_MOMENTS = 3
_DECIDED = 15  # win%: about five pawns
_LONGEST_GAP = 4  # plies between two cases of one oversight


def is_decided(move: ReviewedMove) -> bool:
    """Whether one side was winning easily, and still is."""
    return move.before.chances < _DECIDED or move.reply.chances < _DECIDED


def leader(review: Review) -> chess.Color | None:
    """The side that is winning at the end."""
    final = review.white_chances(len(review.played)) or 0
    return chess.WHITE if final >= WINNING else chess.BLACK if 100 - final >= WINNING else None


def open_moves(review: Review, side: chess.Color) -> list[ReviewedMove]:
    """Those before which this side was not yet winning."""
    return [
        move
        for move in review.moves()
        if (move.before.chances if move.color == side else 100 - move.before.chances) < WINNING
    ]


def turning_point(review: Review) -> ReviewedMove | None:
    """The error after which the leader stayed winning. The score may cross the line a move or two later."""
    side = leader(review)
    last = [] if side is None else open_moves(review, side)[-4:]
    return next((move for move in reversed(last) if move.color != side and move.grade.is_serious), None)


def _matters(move: ReviewedMove) -> bool:
    gives_a_piece = bool(move.reason and move.reason.harm and move.reason.harm.takes_a_piece)
    is_short = is_mating(move.before.score) and (move.before.score.mate() or 0) <= LONGEST_COUNTED_MATE
    is_error = move.grade.is_error or move.is_giveaway
    return is_error and bool(move.best_line) and (not is_decided(move) or gives_a_piece or is_short)


def _signs(move: ReviewedMove) -> Iterator[object]:
    """Two errors that share one are the same oversight, whether one side leaves it or the other misses it."""
    yield move.best_line[0], move.color
    for tactic in filter(None, (move.reason.harm, move.reason.chance) if move.reason else ()):
        yield tactic.moves[0]
        if tactic.prize and tactic.takes_a_piece:
            yield tactic.prize.square, tactic.prize.kind


def oversights(review: Review, color: chess.Color | None) -> list[list[ReviewedMove]]:
    """One side's errors, or both sides', in the order of play. Those that repeat one another are together."""
    return oversights_among(review.moves(color))


def oversights_among(moves: Iterable[ReviewedMove]) -> list[list[ReviewedMove]]:
    found: list[list[ReviewedMove]] = []
    for move in filter(_matters, moves):
        recent = (each for each in found if move.ply - each[-1].ply <= _LONGEST_GAP)
        if same := next((each for each in recent if {*_signs(each[-1])} & {*_signs(move)}), None):
            same.append(move)
        else:
            found.append([move])
    return found


def key_moments(review: Review, color: chess.Color | None) -> list[ReviewedMove]:
    """The dearest first, each at its first mistake. The one that turned the game is among them, and
    inaccuracies count only if there is nothing worse."""
    found = oversights(review, color)
    grave = [[move for move in each if move.grade.is_serious or is_decided(move)] for each in found]
    ranked = sorted(list(filter(None, grave)) or found, key=lambda each: -max(move.loss for move in each))
    turning = turning_point(review)
    chosen = sorted(ranked, key=lambda each: turning not in each)[:_MOST_KEY_MOMENTS]
    return [each[0] for each in ranked if each in chosen]
