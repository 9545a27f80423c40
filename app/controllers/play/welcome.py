"""What follows from a newcomer's answer on how much they play."""

from functools import partial

from app.controllers.play.starting import last_choices, make_current, new_game
from app.controllers.services import Services
from app.game.game import Game
from app.library.ratings import set_starting_rating

_NEW_TO_CHESS = 500
NOW_AND_THEN, IN_A_CLUB = 1200, 1700


def welcome_beginner(services: Services) -> None:
    set_starting_rating(services.profile, _NEW_TO_CHESS)
    services.change_setting("coach", True)
    _write_for(services, is_beginner=True)


def welcome_player(services: Services, rating: int) -> Game:
    """Gives a game against a fitting level."""
    set_starting_rating(services.profile, rating)
    game = new_game(services, last_choices(services))
    make_current(services.library, game)
    return game


def show_notation_and_scores(services: Services) -> None:
    """To a beginner who has just learnt them."""
    if not services.settings.scores:
        _write_for(services, is_beginner=False)
        undo = partial(_write_for, services, is_beginner=True)
        services.say(
            "Kibitz now writes moves in letters, and shows scores.", action=("Undo", undo), seconds=20
        )


def _write_for(services: Services, *, is_beginner: bool) -> None:
    services.change_setting("notation", "words" if is_beginner else "letters")
    services.change_setting("scores", not is_beginner)
