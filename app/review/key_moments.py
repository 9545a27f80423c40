"""The moments that mattered."""

from app.review.grades import Grade
from app.review.moves import ReviewedMove
from app.review.review import Review

_MOST_KEY_MOMENTS = 6
_BRILLIANCE = 50  # ranks a brilliant move with the worst of blunders


def key_moments(review: Review) -> list[ReviewedMove]:
    """The biggest swings and the finest moves, in the order of play."""

    def weight(move: ReviewedMove) -> float:
        if move.grade is Grade.BRILLIANT:
            return _BRILLIANCE
        return move.before.margin / 2 if move.grade is Grade.GREAT else move.loss

    notable = [move for move in review.moves() if move.grade.is_serious or move.grade.is_praise]
    return sorted(sorted(notable, key=weight)[-_MOST_KEY_MOMENTS:], key=lambda move: move.ply)
