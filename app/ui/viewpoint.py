"""From which side a game of the library is shown and explained."""

import chess

from app.game.game import Game
from app.store.profiles import Profile
from app.train.ownership import own_color


def viewpoint(game: Game, profile: Profile) -> chess.Color | None:
    """The side that the person played, if that is known."""
    color = own_color(game, profile)
    return game.local_colors[0] if color is None and len(game.local_colors) == 1 else color
