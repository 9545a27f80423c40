"""Which game the Play screen shows."""

import chess

from app.game.game import Game
from app.game.new_game import Setup, create_game
from app.store.profiles import FIRST_PROFILE_NAME
from app.train.rating import seat_profiles
from app.ui.context import App


def is_first_visit(app: App) -> bool:
    return app.profile.document("session").get("game") is None


def current_game(app: App) -> Game:
    """The game played last. On a first visit it is a new one, as White against Easy, not saved yet."""
    id = app.profile.document("session").get("game")
    return app.profile.library.load(str(id)) or new_game(app, Setup())


def new_game(app: App, setup: Setup, start: chess.Board | None = None) -> Game:
    name = app.profile.name
    game = create_game(
        setup,
        id=app.store.new_id(),
        now=app.now(),
        rng=app.rng,
        profile_id=app.profile.id,
        profile_name=None if name == FIRST_PROFILE_NAME else name,
        start=start,
    )
    seat_profiles(game, app.store)
    return game


def rematch(app: App, game: Game) -> Game:
    """The same players, clock and start. They change sides, unless the start was a set position."""
    start, control = game.board.root(), game.time_control
    is_set_position = start.chess960_pos() is None
    white, black = (game.white, game.black) if is_set_position else (game.black, game.white)
    level = white.level or black.level
    setup = Setup(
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
    return new_game(app, setup, start)
