"""What a try at a puzzle or a drill leaves behind."""

from dataclasses import dataclass
from typing import Any

from app.store.profiles import Profile
from app.train.exercise import Outcome
from app.train.history import History, record_first_try
from app.train.repeats import Card, Repeats


@dataclass(frozen=True)
class Ending:
    """A finished try at the puzzle `id`. `moves` are in UCI, parted by spaces."""

    id: str
    outcome: Outcome
    has_given_up: bool
    moves: str


@dataclass(frozen=True)
class Consequence:
    rating_change: int | None  # None if there is none to show
    returns_at: float | None


class Attempts:
    """What must outlast the screen of a try: that a hint was seen, and how the latest tries ended."""

    def __init__(self, profile: Profile) -> None:
        self._hinted = profile.document("puzzle-hints")
        self._ended = profile.document("puzzle-endings")

    def was_hinted(self, id: str) -> bool:
        return bool(self._hinted.get(id))

    def note_hint(self, id: str) -> None:
        if not self.was_hinted(id):
            self._hinted.set(id, True)

    def forget_hint(self, id: str) -> None:
        if self.was_hinted(id):
            self._hinted.set(id, None)

    def note_ending(self, occasion: str, ending: Ending) -> None:
        """One is kept for each occasion."""
        self._ended.set(occasion, [ending.id, ending.outcome.value, ending.has_given_up, ending.moves])

    def ending(self, occasion: str, id: str) -> Ending | None:
        ending = self._ended.parsed(_ending).get(occasion)
        return ending if ending and ending.id == id else None


def _ending(occasion: str, value: Any) -> Ending:
    id, outcome, has_given_up, moves = value
    return Ending(str(id), Outcome(outcome), bool(has_given_up), str(moves))


def record_outcome(profile: Profile, card: Card, outcome: Outcome, now: float) -> Consequence:
    """Only a first try at a puzzle is rated. One that was not solved unaided joins the repeats."""
    id, repeats, attempts = card.puzzle.id, Repeats(profile), Attempts(profile)
    if outcome is Outcome.SOLVED and attempts.was_hinted(id):  # perhaps in another tab
        outcome = Outcome.HINTED
    attempts.forget_hint(id)
    is_rated = card.origin is None and record_first_try(profile, card.puzzle, outcome, now)
    if outcome is not Outcome.SOLVED:
        repeats.add([card])
    return Consequence(
        History(profile).change_by(id) if is_rated and outcome is not Outcome.HINTED else None,
        repeats.record(id, outcome, now) if repeats.is_queued(id) else None,
    )
