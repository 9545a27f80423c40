"""Which levels a profile has beaten."""

from app.levels import LEVELS
from app.library.library import Library
from app.library.ratings import GAMES, game_ratings


async def beaten_levels(library: Library) -> set[str]:
    """Their ids. Only a rated game counts: one from the usual start, with no help."""
    results, levels = library.profile.document(GAMES), set()
    wins = [encounter for encounter, _ in game_ratings(library.profile) if encounter.score == 1]
    unnamed = {}  # the first releases kept the opponent's rating alone
    for win in wins:
        if level := results.get(win.id)[3:4]:
            levels.add(str(level[0]))
        else:
            unnamed[win.opponent] = win.id
    for rating, id in unnamed.items():
        game = await library.summary(id)
        rated_so = (level.id for level in LEVELS if level.rating == rating)
        levels.update([game.white.level, game.black.level] if game else rated_so)
    return levels - {""}
