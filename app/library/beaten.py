"""Which levels a profile has beaten."""

from app.library.library import Library
from app.library.ratings import game_ratings


async def beaten_levels(library: Library) -> set[str]:
    """Their ids. Only a rated game counts: one from the usual start, with no help."""
    wins = [encounter.id for encounter, _ in game_ratings(library.profile) if encounter.score == 1]
    summaries = [await library.summary(id) for id in wins]
    return {summary.white.level or summary.black.level for summary in summaries if summary} - {""}
