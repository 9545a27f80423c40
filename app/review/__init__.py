"""Grades, accuracy, and reasons that have passed a test. See docs/developers/review.md."""

from app.reasons.reason import Explanation
from app.review.grades import Grade
from app.review.moves import ReviewedMove
from app.review.of_game import is_reviewed, load_review, review_game
from app.review.phases import Phase
from app.review.review import Review, ReviewError
from app.review.search_plan import analyse, progress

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
