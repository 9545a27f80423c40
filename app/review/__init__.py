"""Grades, accuracy, and claims that the engine's lines confirm. See docs/developers/review.md."""

from app.review.claims import Explanation
from app.review.grades import Grade
from app.review.moves import ReviewedMove
from app.review.of_game import is_reviewed, load_review, review_game
from app.review.phases import Phase
from app.review.review import Review, ReviewError
from app.review.schedule import analyse, progress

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
