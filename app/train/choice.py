"""Which puzzle comes next."""

import datetime
import heapq
import random
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.train.history import History
from app.train.puzzle import Puzzle

_SHORTLIST = 20  # the nearest in rating, of which one is drawn
_RATING_SPREAD = 100
_DAILY_RATINGS = range(1100, 1900)


class Difficulty(NamedTuple):
    name: str
    ratings: range


DIFFICULTIES = {
    "beginner": Difficulty("Beginner, below 900", range(900)),
    "easy": Difficulty("Easy, 900–1200", range(900, 1200)),
    "medium": Difficulty("Medium, 1200–1500", range(1200, 1500)),
    "hard": Difficulty("Hard, 1500–1800", range(1500, 1800)),
    "expert": Difficulty("Expert, from 1800", range(1800, 10_000)),
}


def choose_puzzle(
    puzzles: Iterable[Puzzle],
    history: History,
    rng: random.Random,
    *,
    theme: str = "",
    difficulty: str = "",
) -> Puzzle | None:
    """A new puzzle of that difficulty, or else near the solver's rating. None if none fits at all.

    Once every one that fits has been tried, they come round again.
    """
    band = DIFFICULTIES.get(difficulty)
    fitting = [
        puzzle
        for puzzle in puzzles
        if (not theme or theme in puzzle.themes) and (band is None or puzzle.rating in band.ratings)
    ]
    candidates = [puzzle for puzzle in fitting if puzzle.id not in history.tries] or fitting
    if band is None:
        target = history.rating.value + rng.uniform(-_RATING_SPREAD, _RATING_SPREAD)
        candidates = heapq.nsmallest(_SHORTLIST, candidates, key=lambda puzzle: abs(puzzle.rating - target))
    return rng.choice(candidates) if candidates else None


def daily_puzzle(puzzles: Sequence[Puzzle], day: datetime.date) -> Puzzle:
    """The same for everyone who has the same puzzles. None returns before all the others have had a day."""
    worthy = [puzzle for puzzle in puzzles if puzzle.rating in _DAILY_RATINGS and len(puzzle.moves) > 2]
    shuffled = sorted(worthy or puzzles, key=lambda puzzle: zlib.crc32(puzzle.id.encode()))
    return shuffled[day.toordinal() % len(shuffled)]
