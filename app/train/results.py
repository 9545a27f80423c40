"""What a try at a puzzle or a drill leaves behind."""

from dataclasses import dataclass

from app.store.profiles import Profile
from app.train.attempt import Outcome
from app.train.history import History, record_first_try
from app.train.repeats import Card, Repeats


@dataclass(frozen=True)
class Consequence:
    rating_change: int | None  # None if the try was not rated
    returns_at: float | None


def record_outcome(profile: Profile, card: Card, outcome: Outcome, now: float) -> Consequence:
    """Only a first try at a puzzle is rated. One that was not solved unaided joins the repeats."""
    id, repeats = card.puzzle.id, Repeats(profile)
    is_rated = card.origin is None and record_first_try(profile, card.puzzle, outcome, now)
    if outcome is not Outcome.SOLVED:
        repeats.add([card])
    is_queued = any(queued.puzzle.id == id for _, queued in repeats.queue())
    return Consequence(
        History(profile).changes().get(id) if is_rated else None,
        repeats.record(id, outcome, now) if is_queued else None,
    )
