"""Reviewing a game of the library. The review lives in the game's `extras`, and is saved with it."""

from collections.abc import Callable

from app.game.game import Game
from app.game.pace import hasty_moves
from app.openings.table import OpeningTable
from app.pgn.convert import to_pgn
from app.review import encoding
from app.review.review import Review
from app.review.search_plan import analyse
from app.uci.interface import Engine

REVIEW_EXTRA = "review"


def load_review(game: Game) -> Review:
    """What is saved of the game's review, or else the grades from its own `%eval`, if any.

    Raises `ReviewError`.
    """
    review = encoding.decode(game.board, game.extras.get(REVIEW_EXTRA))
    review.hasty = hasty_moves(game)
    if not review.nodes and not review.is_complete and "[%eval" in game.source:
        review.take_scores([node.eval() for node in to_pgn(game).mainline()])
    return review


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
    begun: Review | None = None,
) -> Review:
    """Start or resume a game's review. However it ends, even cancelled, the game holds what was found.

    `begun` is a review of its earlier moves. The caller saves the game.
    Raises `ReviewError` and `EngineError`.
    """
    review = load_review(game)
    review.is_complete &= review.is_probed
    if begun and not review.nodes:
        review.carry_over(begun)
    if book is not None:
        review.consult(book)
    try:
        await analyse(review, engine, lambda: on_progress(review))
    finally:
        keep_review(game, review)
    return review
