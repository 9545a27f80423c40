"""When things return, by spaced repetition."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from app.store.document import Document
from app.train.exercise import Outcome

_RETRY = timedelta(minutes=10)
_LONGEST_INTERVAL = 365  # days
_DAY, _END_OF_TIME = 86_400, 2**35  # seconds
_RETIRED = "retired"
_STATES = (1, 2, 3)  # those of `fsrs.State`: learning, review and relearning


@dataclass(frozen=True)
class _Memory:
    """What the scheduler knows of a card. The times are in seconds."""

    due: float
    last_seen: float
    state: int
    stability: float
    difficulty: float


def _memory(id: str, value: Any) -> _Memory | None:
    if value == _RETIRED:
        return None
    due, last_seen, state, stability, difficulty = value
    if state not in _STATES or min(stability, difficulty) <= 0 or not 0 <= due < _END_OF_TIME:
        raise ValueError(f"the schedule of {id} is out of range")
    if due - last_seen >= _DAY:  # it is due all that day
        due = datetime.fromtimestamp(due).replace(hour=0, minute=0, second=0).timestamp()
    return _Memory(float(due), float(last_seen), int(state), float(stability), float(difficulty))


class Schedule:
    """It knows things by their ids alone."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.key = document.key

    def due_times(self) -> dict[str, float | None]:
        """Of all that has been tried; None for the retired. What a clock that ran ahead put off is due."""
        now = self._document.now()
        return {
            id: None if memory is None else memory.due if memory.last_seen < now + _DAY else now - _DAY
            for id, memory in self._document.parsed(_memory).items()
        }

    def last_seen(self) -> float:
        """When anything was last tried, or 0."""
        limit, memories = self._document.now() + _DAY, self._document.parsed(_memory).values()
        return max((each.last_seen for each in memories if each and each.last_seen < limit), default=0)

    def has_seen(self, id: str) -> bool:
        return self._document.get(id) is not None

    @property
    def is_ready(self) -> bool:
        return self._document.is_ready

    def is_retired(self, id: str) -> bool:
        return bool(self._document.get(id) == _RETIRED)

    def forget(self, ids: Iterable[str]) -> Callable[[], None]:
        """They are new again. Gives the function that undoes this."""
        return self._document.remove(ids)

    def retire(self, id: str) -> None:
        self._document.set(id, _RETIRED)

    def record(self, id: str, outcome: Outcome, now: float) -> float:
        """Schedule a card after a try, and return when it is due."""
        import fsrs  # only here, as the count in the bar must not wait for it

        def moment(seconds: float) -> datetime:
            return datetime.fromtimestamp(seconds, UTC)

        card = fsrs.Card(0, due=moment(now))
        if old := self._document.parsed(_memory).get(id):
            state = fsrs.State(old.state)
            step = None if state is fsrs.State.Review else 0
            last_seen = moment(min(old.last_seen, now))  # the clock may have been set back
            card = fsrs.Card(0, state, step, old.stability, old.difficulty, moment(now), last_seen)
        grades = {Outcome.SOLVED: fsrs.Rating.Good, Outcome.HINTED: fsrs.Rating.Hard}
        scheduler = fsrs.Scheduler(
            learning_steps=[_RETRY],
            relearning_steps=[_RETRY],
            maximum_interval=_LONGEST_INTERVAL,
            enable_fuzzing=False,
        )
        card, _ = scheduler.review_card(card, grades.get(outcome, fsrs.Rating.Again), moment(now))
        due = round(card.due.timestamp())
        strength = (round(card.stability or 1, 3), round(card.difficulty or 1, 3))
        self._document.set(id, [due, round(now), card.state.value, *strength])
        return due
