"""A profile's first try at each puzzle, and the rating and the streak that follow from them."""

import itertools
import math
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from app.library.elo import Encounter, Rating, latest_rating, rating_history
from app.library.ratings import PUZZLES, next_order, starting_rating
from app.store.document import Document
from app.store.profiles import Profile
from app.train.exercise import Outcome
from app.train.puzzle import Puzzle


class Try(NamedTuple):
    order: float
    id: str
    rating: int  # the puzzle's
    outcome: Outcome
    time: float

    @property
    def encounter(self) -> Encounter:
        return Encounter(self.order, self.id, self.rating, self.outcome is Outcome.SOLVED, self.time)


def _try(id: str, value: Any) -> Try:
    time, rating, outcome, order = (*value, value[0])[:4]
    return Try(float(order), id, int(rating), Outcome(outcome), float(time))


class History:
    """As it is stored at the time of making. `tries` is by puzzle id, oldest first.

    A puzzle solved with a hint changes neither the rating nor the streak.
    """

    def __init__(self, profile: Profile) -> None:
        document = profile.document(PUZZLES)
        stored = document.parsed(_try)
        first = min(stored.values()).order if stored else math.inf
        self._start, self._revision = starting_rating(profile, PUZZLES, first), document.revision
        self.tries: dict[str, Try] = {}
        self.ratings: list[tuple[Encounter, Rating]] = []
        added = self._continue(_latest.get(document), stored)
        self.tries.update((each.id, each) for each in added)
        rated = (each.encounter for each in added if each.outcome is not Outcome.HINTED)
        self.ratings += rating_history(rated, self.rating)
        _latest[document] = self

    def _continue(self, earlier: "History | None", stored: dict[str, Try]) -> list[Try]:
        """Take over an earlier history, if only later tries have come since. Gives those still to count."""
        if earlier and earlier.tries and (earlier._start, earlier._revision) == (self._start, self._revision):
            added = sorted(itertools.islice(reversed(stored.values()), len(stored) - len(earlier.tries)))
            if not added or added[0] > next(reversed(earlier.tries.values())):
                self.tries, self.ratings = earlier.tries.copy(), earlier.ratings.copy()
                return added
        return sorted(stored.values())

    @property
    def rating(self) -> Rating:
        return latest_rating(self.ratings, self._start)

    @property
    def streak(self) -> int:
        return sum(1 for _ in itertools.takewhile(lambda each: each[0].score, reversed(self.ratings)))

    @property
    def best_streak(self) -> int:
        return max(self._runs())

    @property
    def solved(self) -> int:
        return sum(each.outcome is not Outcome.FAILED for each in self.tries.values())

    def changes(self) -> dict[str, int | None]:
        """What each puzzle is shown to have done to the rating, by id."""
        return {encounter.id: rating.shown_change for encounter, rating in self.ratings}

    def change_by(self, id: str) -> int | None:
        return next(
            (rating.shown_change for encounter, rating in reversed(self.ratings) if encounter.id == id), None
        )

    def _runs(self) -> list[int]:
        scores = (encounter.score for encounter, _ in self.ratings)
        return [0, *(len(list(run)) if score else 0 for score, run in itertools.groupby(scores))]


_latest: WeakKeyDictionary[Document, History] = WeakKeyDictionary()


def record_first_try(profile: Profile, puzzle: Puzzle, outcome: Outcome, now: float) -> bool:
    """Says whether it was the first. Later tries leave the history as it is."""
    document = profile.document(PUZZLES)
    is_first = document.get(puzzle.id) is None
    if is_first:
        latest, now = max(document.parsed(_try).values(), default=None), round(now, 1)
        order = next_order(profile, latest.encounter if latest else None, now)
        document.set(puzzle.id, [now, puzzle.rating, outcome.value, *([order] if order != now else [])])
    return is_first
