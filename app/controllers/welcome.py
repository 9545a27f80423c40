"""What follows from a newcomer's answers: how much they play, and what they are called."""

from app.controllers.services import Services
from app.controllers.starting import last_choices, make_current, new_game
from app.game.game import Game
from app.library.ratings import set_starting_rating
from app.store.profiles import FIRST_PROFILE_NAME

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


def name_profile(services: Services, name: str) -> None:
    """Unless another profile on this device has that name."""
    if name == FIRST_PROFILE_NAME or name.casefold() not in map(
        str.casefold, services.store.profile_names().values()
    ):
        services.store.rename_profile(services.profile.id, name)
