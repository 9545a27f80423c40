"""The game review: grades, accuracy, and explanations that the engine's lines confirm. See docs/review.md."""

from app.review.grades import Grade
from app.review.moves import ReviewedMove
from app.review.phases import Phase
from app.review.review import Review, ReviewError
from app.review.schedule import analyse, progress
from app.review.sentences import Explanation
from app.review.stored import is_reviewed, load_review, review_game

__all__ = [
    "Explanation",
    "Grade",
    "Phase",
    "Review",
    "ReviewError",
    "ReviewedMove",
    "analyse",
    "is_reviewed",
    "load_review",
    "progress",
    "review_game",
]
