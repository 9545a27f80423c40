"""The ladder of opponents as the page sees it. How each one picks a move is in app/ai.py."""

import dataclasses
import random
from dataclasses import dataclass

import chess
from chess.engine import Cp, Limit, Score

# The rest of a level's time is for starting the worker and passing messages.
_SEARCH_SHARE = 0.6
_PAUSE_SECONDS = (0.35, 2.5)
_PAUSE_SHARE_OF_CLOCK = 0.01

FREE_RATINGS = range(600, 2201)  # any of these can be chosen in place of a level
_RATED = "rated-"

_DEEP_FROM = 3000  # the rating from which a level searches enough nodes to fill a large table

_EARLIEST_AGREED_DRAW = 30  # in moves
_LEVEL_SCORE = Cp(15)
_BAD_SCORE = Cp(-150)


@dataclass(frozen=True)
class Level:
    """`id` is stored in saves and never changes. `seconds` is the longest wait for a reply."""

    id: str
    name: str
    rating: int
    description: str
    seconds: float
    uses_stockfish: bool = False


LEVELS = (
    Level("first-steps", "First steps", 450, "Has just learnt the moves", 1),
    Level("novice", "Novice", 750, "Often leaves a piece loose", 1),
    Level("easy", "Easy", 1150, "Grabs material, misses threats", 1),
    Level("casual", "Casual", 1350, "Likes a trap, and falls for yours", 2),
    Level("medium", "Medium", 1600, "Sensible moves, shaky in tactics", 2),
    Level("club", "Club", 1800, "Punishes loose play", 3),
    Level("hard", "Hard", 2000, "Calculates before it commits", 5),
    Level("master", "Master", 2350, "Rarely misses a tactic", 5),
    Level("grandmaster", "Grandmaster", 2650, "Deep and patient", 5),
    Level("champion", "Champion", 2900, "Overlooks almost nothing", 5),
    Level("legend", "Legend", 3050, "Makes no slips at all", 5),
    Level("titan", "Titan", 3200, "Beyond the best people", 5),
    Level("max", "Full strength", 3300, "The Kibitz engine, holding nothing back", 5),
    Level("stockfish", "Stockfish", 3550, "Stronger than any person", 5, uses_stockfish=True),
)


def level_rated(rating: int) -> Level:
    """An opponent off the ladder, for one of `FREE_RATINGS`."""
    seconds = next(level.seconds for level in LEVELS if level.rating >= rating)
    return Level(f"{_RATED}{rating}", f"rated {rating}", rating, "Plays as people of that rating do", seconds)


def level_by_id(id: str) -> Level:
    """Raises `ValueError` for an id that no level has."""
    for level in LEVELS:
        if level.id == id:
            return level
    rating = id.removeprefix(_RATED)
    if rating != id and rating.isdecimal() and int(rating) in FREE_RATINGS:
        return level_rated(int(rating))
    raise ValueError(f"There is no level {id!r}")


DEFAULT_LEVEL = level_by_id("easy")


def search_limit(level: Level, clock: Limit | None) -> Limit:
    """What to pass to `Engine.search`. The engine obeys the tighter of its level's time and its clock."""
    return dataclasses.replace(clock or Limit(), time=level.seconds * _SEARCH_SHARE)


def table_megabytes(level: Level) -> int:
    return 16 if level.rating >= _DEEP_FROM else 2


def reply_pause(level: Level, rng: random.Random, seconds_left: float | None, doubt: float = 0.5) -> float:
    """The least time before a reply shows, search included.

    It grows with `doubt`, from 0 for an obvious move to 1, and shrinks as the computer's clock runs down.
    """
    shortest, longest = _PAUSE_SECONDS
    spare = min(longest, level.seconds * _SEARCH_SHARE) - shortest
    pause = shortest + spare * doubt**2 * rng.uniform(0.6, 1)
    if seconds_left is None:
        return pause
    return min(pause, max(0.0, seconds_left) * _PAUSE_SHARE_OF_CLOCK)


def accepts_draw(score: Score, board: chess.Board) -> bool:
    """Whether the computer, whose view `score` is, agrees: when clearly worse, or level late in the game."""
    late = board.fullmove_number >= _EARLIEST_AGREED_DRAW or chess.popcount(board.occupied) <= 12
    return score <= (_LEVEL_SCORE if late else _BAD_SCORE)
