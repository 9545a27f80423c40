"""A profile's first try at each puzzle, and the rating and the streak that follow from them."""

import itertools
from dataclasses import dataclass
from typing import Any

from app.library.elo import Encounter, Rating, latest_rating, rating_history
from app.store.profiles import Profile
from app.train.exercise import Outcome
from app.train.puzzle import Puzzle

_DOCUMENT = "puzzle-history"


@dataclass(frozen=True, order=True)
class Try:
    time: float
    id: str
    rating: int  # the puzzle's
    outcome: Outcome


def _try(id: str, value: Any) -> Try:
    time, rating, outcome = value
    return Try(float(time), id, int(rating), Outcome(outcome))


class History:
    """As it is stored at the time of making. `tries` is by puzzle id, oldest first.

    A puzzle solved with a hint changes neither the rating nor the streak.
    """

    def __init__(self, profile: Profile) -> None:
        self.tries = {each.id: each for each in sorted(profile.document(_DOCUMENT).parsed(_try).values())}
        self.ratings = rating_history(
            Encounter(each.time, each.id, each.rating, each.outcome is Outcome.SOLVED)
            for each in self.tries.values()
            if each.outcome is not Outcome.HINTED
        )

    @property
    def rating(self) -> Rating:
        return latest_rating(self.ratings)

    @property
    def streak(self) -> int:
        return self._runs()[-1]

    @property
    def best_streak(self) -> int:
        return max(self._runs())

    @property
    def solved(self) -> int:
        return sum(each.outcome is not Outcome.FAILED for each in self.tries.values())

    def changes(self) -> dict[str, int]:
        """What each puzzle did to the rating, by id."""
        return {encounter.id: rating.change for encounter, rating in self.ratings}

    def _runs(self) -> list[int]:
        scores = (encounter.score for encounter, _ in self.ratings)
        return [0, *(len(list(run)) if score else 0 for score, run in itertools.groupby(scores))]


def record_first_try(profile: Profile, puzzle: Puzzle, outcome: Outcome, now: float) -> bool:
    """Says whether it was the first. Later tries leave the history as it is."""
    document = profile.document(_DOCUMENT)
    is_first = document.get(puzzle.id) is None
    if is_first:
        document.set(puzzle.id, [round(now, 1), puzzle.rating, outcome.value])
    return is_first
