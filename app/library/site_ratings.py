"""The ratings in imported games, on one scale."""

import chess

from app.game.game import Game


def lichess_rating(game: Game, color: chess.Color) -> int | None:
    """By a rule of thumb, Chess.com's ratings run 400 lower at 1000, and meet Lichess's at 2200."""
    rating = game.player(color).rating
    if rating is None or '[Site "Chess.com' not in game.source:
        return rating
    return max(rating, round(1400 + (rating - 1000) * 2 / 3))
