"""Which game the Play screen shows, and how a new one starts."""

import chess

from app.controllers.services import Services
from app.core import tasks
from app.game.game import Game, Origin
from app.game.new_game import GameChoices, create_game
from app.library.library import Library
from app.library.ratings import load_ratings, seat_profiles
from app.store.document import fitting

SPARRING = "sparring"  # among a game's extras: the key of the opponent whom the computer stands for


def is_first_visit(services: Services) -> bool:
    """Until the person has moved, or their level is known."""
    profile = services.profile
    return profile.document("session").get("game") is None and profile.document("setup").get("level") is None


def make_current(library: Library, game: Game) -> None:
    """Save a game as the one that Play opens on."""
    library.save(game)
    session = library.profile.document("session")
    if session.get("game") != game.id:
        session.set("game", game.id)


async def game_to_play(services: Services, id: str = "") -> Game:
    """That game, or else the one played last. On a first visit it is a new one, as White against Easy
    or the level that the welcome has settled.

    An imported game is played on in a copy, which is saved with its first change.
    """
    library = services.library
    game = await library.load(id) if id else None
    if game and game.origin is Origin.HERE:
        make_current(library, game)
    elif id and not game:
        services.say("That game is not in this profile's library.")
    game = game or await library.load(str(services.profile.document("session").get("game")))
    if game is None:
        await load_ratings(services.store)
        return new_game(services, GameChoices(level=last_choices(services).level))
    if game.move_timer.saved_running_at and await services.platform.tabs.is_held(clock_lock(game)):
        game.move_timer.run_on()
    return (
        game if game.origin is Origin.HERE else game.copy_to_play_on(services.store.new_id(), services.now())
    )


def clock_lock(game: Game) -> str:
    """Held by each tab in which this game's clock can run."""
    return f"clock:{game.id}"


def replace_game(services: Services, old: Game, new: Game) -> None:
    """The old game stays in the library, unless there is nothing in it."""
    if not (old.plies or old.title):
        tasks.spawn(services.library.delete(old.id))
    new.resume(services.now())
    make_current(services.library, new)


def last_choices(services: Services, document: str = "setup") -> GameChoices:
    return GameChoices(**fitting(services.profile.document(document).entries(), GameChoices()))


def new_game(services: Services, setup: GameChoices, start: chess.Board | None = None) -> Game:
    game = create_game(
        setup,
        id=services.store.new_id(),
        now=services.now(),
        rng=services.rng,
        profile_id=services.profile.id,
        profile_name=services.profile.name,
        start=start,
    )
    seat_profiles(game, services.store)
    return game


def rematch(services: Services, game: Game) -> Game:
    """The same players, clock and start. They change sides, unless it was a set position or sparring."""
    start, control = game.board.root(), game.time_control
    keeps_sides = start.chess960_pos() is None or SPARRING in game.extras
    white, black = (game.white, game.black) if keeps_sides else (game.black, game.white)
    level = white.level or black.level
    setup = GameChoices(
        opponent="computer" if level else "person",
        level=level,
        color="black" if white.level else "white",
        white_name="" if white.name == "Black" else white.name,
        black_name="" if black.name == "White" else black.name,
        clock="custom",
        minutes=control.initial / 60,
        increment=control.increment,
        per_move=control.per_move,
    )
    again = new_game(services, setup, start)
    if SPARRING in game.extras:
        again.white, again.black = (white, again.black) if white.level else (again.white, black)
        again.extras[SPARRING] = game.extras[SPARRING]
    return again
