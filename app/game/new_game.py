"""The choices of the New game dialog, and the game that they make."""

import random
from dataclasses import dataclass

import chess

from app.game.clock import PRESETS, UNTIMED, TimeControl
from app.game.game import Game, Player
from app.game.result import automatic_result
from app.levels import DEFAULT_LEVEL, Level, level_by_id

CLOCKS = {"none": "No clock", **{str(preset): str(preset) for preset in PRESETS}, "custom": "Custom"}
LONGEST_NAME = 40


@dataclass
class GameChoices:
    """Plain values, so that the last choices can be remembered as they are."""

    opponent: str = "computer"  # or "person"
    level: str = DEFAULT_LEVEL.id
    color: str = "white"  # "black" or "random"
    white_name: str = ""
    black_name: str = ""
    clock: str = "none"
    minutes: float = 10.0
    increment: float = 5.0
    per_move: float = 0.0
    chess960: bool = False

    def time_control(self) -> TimeControl:
        if self.clock == "custom":
            if self.per_move and not self.minutes:
                return TimeControl(per_move=self.per_move)
            # As on Lichess, 0+5 starts with one increment on the clock.
            return TimeControl(self.minutes * 60 or self.increment, self.increment, self.per_move)
        return next((preset for preset in PRESETS if str(preset) == self.clock), UNTIMED)


def level_or_default(id: str) -> Level:
    try:
        return level_by_id(id)
    except ValueError:
        return DEFAULT_LEVEL


def _players(
    setup: GameChoices, profile_id: str, profile_name: str | None, rng: random.Random
) -> tuple[Player, Player]:
    if setup.opponent != "computer":
        return Player(setup.white_name.strip() or "White"), Player(setup.black_name.strip() or "Black")
    level = level_or_default(setup.level)
    computer = Player(f"Computer ({level.name})", level=level.id, rating=level.rating)
    as_white = rng.random() < 0.5 if setup.color == "random" else setup.color != "black"
    person = Player(profile_name or ("White" if as_white else "Black"), profile=profile_id)
    return (person, computer) if as_white else (computer, person)


def create_game(
    setup: GameChoices,
    *,
    id: str,
    now: float,
    rng: random.Random,
    profile_id: str,
    profile_name: str | None = None,
    start: chess.Board | None = None,
) -> Game:
    """The game begins at `start`, if given, and the moves that led there become its first moves."""
    if start is None:
        start = chess.Board.from_chess960_pos(rng.randrange(960)) if setup.chess960 else chess.Board()
    white, black = _players(setup, profile_id, profile_name, rng)
    game = Game(id, now, white, black, start.root(), setup.time_control())
    for move in start.move_stack:
        game.record(move)
    game.result = automatic_result(game.board)
    return game
