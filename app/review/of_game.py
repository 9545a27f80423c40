"""Reviewing a game of the library. The review lives in the game's `extras`, and is saved with it."""

from collections.abc import Callable

from app.game.game import Game
from app.openings.table import OpeningTable
from app.review import encoding
from app.review.review import Review
from app.review.schedule import analyse
from app.uci.interface import Engine

REVIEW_EXTRA = "review"


def load_review(game: Game) -> Review:
    """What is saved of the game's review, which may be nothing. Raises `ReviewError`."""
    return encoding.decode(game.board, game.extras.get(REVIEW_EXTRA))


def is_reviewed(game: Game) -> bool:
    """A cheap answer, for lists of games."""
    return encoding.is_complete(game.board, game.extras.get(REVIEW_EXTRA))


def keep_review(game: Game, review: Review) -> None:
    """Put a review into the game, which the caller then saves."""
    game.extras[REVIEW_EXTRA] = encoding.encode(review)


async def review_game(
    game: Game,
    engine: Engine,
    *,
    book: OpeningTable | None = None,
    on_progress: Callable[[Review], None] = lambda review: None,
) -> Review:
    """Start or resume a game's review. However it ends, even cancelled, the game holds what was found.

    The caller saves the game. Raises `ReviewError` and `EngineError`.
    """
    review = load_review(game)
    if book is not None:
        review.consult(book)
    try:
        await analyse(review, engine, lambda: on_progress(review))
    finally:
        keep_review(game, review)
    return review
