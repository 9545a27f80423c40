"""The rules of a timed run: puzzles of rising difficulty, until the time or the lives are used up."""

import heapq
import random
from collections.abc import Iterable

from app.store.profiles import Profile
from app.train.puzzle import Puzzle

SECONDS = 180
LIVES = 3

_FIRST_RATING, _RISE = 620, 45
_SHORTLIST = 40
_DOCUMENT = "timed-runs"


def next_in_run(puzzles: Iterable[Puzzle], served: list[Puzzle], rng: random.Random) -> Puzzle | None:
    """One that has not been served, and is no easier than the last. None once there is no such puzzle."""
    target, least = _FIRST_RATING + _RISE * len(served), served[-1].rating if served else 0
    ids = {puzzle.id for puzzle in served}
    fitting = (puzzle for puzzle in puzzles if puzzle.rating >= least and puzzle.id not in ids)
    nearest = heapq.nsmallest(_SHORTLIST, fitting, key=lambda puzzle: abs(puzzle.rating - target))
    close = [puzzle for puzzle in nearest if abs(puzzle.rating - target) <= _RISE] or nearest[:1]
    return rng.choice(close) if close else None


def best_score(profile: Profile) -> int:
    return max(profile.document(_DOCUMENT).parsed(lambda _, score: int(score)).values(), default=0)


def note_score(profile: Profile, run_id: str, score: int) -> None:
    """Each run that sets a record has its own entry, so that merging two devices keeps the higher."""
    if score > best_score(profile):
        profile.document(_DOCUMENT).set(run_id, score)
