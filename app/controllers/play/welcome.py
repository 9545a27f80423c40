"""What follows from a newcomer's answer on how much they play."""

from app.controllers.play.starting import last_choices, make_current, new_game
from app.controllers.services import Services
from app.game.game import Game
from app.library.ratings import set_starting_rating

_NEW_TO_CHESS = 500
_NOW_AND_THEN = 1200


def welcome_beginner(services: Services) -> None:
    set_starting_rating(services.profile, _NEW_TO_CHESS)


def welcome_casual_player(services: Services) -> Game:
    """Gives a game against a fitting level."""
    set_starting_rating(services.profile, _NOW_AND_THEN)
    game = new_game(services, last_choices(services))
    make_current(services.library, game)
    return game
