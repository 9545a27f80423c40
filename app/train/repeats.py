"""Drills and failed puzzles, which return by spaced repetition."""

from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import chess

from app.store.profiles import Profile
from app.train.exercise import Outcome
from app.train.puzzle import NO_MOVE, Puzzle

_RETRY = timedelta(minutes=10)
_LONGEST_INTERVAL = 365  # days
_RETIRED = "retired"
_STATES = (1, 2, 3)  # those of `fsrs.State`: learning, review and relearning


@dataclass(frozen=True)
class GameMistake:
    """The mistake that a drill comes from: the `ply`th move of a game, which `label` spells out.

    With `has_alternatives`, other moves than the drill's own answer avoid the mistake too. `evidence` is the
    engine's answers before and after it. The first release stored an `explanation` in their place.
    """

    game_id: str
    ply: int
    has_alternatives: bool
    label: str
    opponent: str
    explanation: str = ""
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Card:
    """`origin` is None for a failed puzzle."""

    puzzle: Puzzle
    origin: GameMistake | None = None

    @property
    def solver(self) -> chess.Color:
        return (self.puzzle.fen.split()[1] == "w") == (self.puzzle.moves[0] == NO_MOVE)


@dataclass(frozen=True)
class _Memory:
    """What the scheduler knows of a card. The times are in seconds."""

    due: float
    last_seen: float
    state: int
    stability: float
    difficulty: float


def _card(id: str, value: Any) -> Card:
    puzzle = Puzzle.from_row([id, *map(str, value["puzzle"])])
    if "origin" not in value:
        return Card(puzzle)
    game_id, ply, has_alternatives, label, opponent, explanation = value["origin"]
    evidence = tuple(map(str, value.get("evidence", ())))
    return Card(
        puzzle,
        GameMistake(
            str(game_id),
            int(ply),
            bool(has_alternatives),
            str(label),
            str(opponent),
            str(explanation),
            evidence,
        ),
    )


def _memory(id: str, value: Any) -> _Memory | None:
    if value == _RETIRED:
        return None
    due, last_seen, state, stability, difficulty = value
    if state not in _STATES or min(stability, difficulty) <= 0:
        raise ValueError(f"the schedule of {id} is out of range")
    return _Memory(float(due), float(last_seen), int(state), float(stability), float(difficulty))


class Repeats:
    """What a card asks and when it is due are kept apart, so that finding a mistake anew, on this device
    or another, cannot reset its schedule."""

    def __init__(self, profile: Profile) -> None:
        self._cards = profile.document("cards")
        self._schedule = profile.document("schedule")
        self.keys = (self._cards.key, self._schedule.key)  # of the records, to tell when they change

    def add(self, cards: Iterable[Card]) -> None:
        """New cards are due at once. Known ones are left as they are."""
        known = self._cards.entries()
        new = {
            card.puzzle.id: {
                "puzzle": card.puzzle.to_row()[1:],
                **(
                    {"origin": list(astuple(card.origin)[:-1]), "evidence": list(card.origin.evidence)}
                    if card.origin
                    else {}
                ),
            }
            for card in cards
            if card.puzzle.id not in known
        }
        if new:
            self._cards.update(new)

    def remove(self, ids: Collection[str]) -> None:
        """Their schedules stay, in case they come back."""
        if ids:
            self._cards.update(dict.fromkeys(ids))

    def cards(self) -> dict[str, Card]:
        """By id, retired ones too."""
        return self._cards.parsed(_card)

    def queue(self) -> list[tuple[float, Card]]:
        """Each card with the time when it is due, soonest first. New ones have 0; the newest leads."""
        memories = self._schedule.parsed(_memory)
        queue = [
            (memory.due if (memory := memories.get(id)) else 0, card)
            for id, card in reversed(self.cards().items())
            if memories.get(id, True) is not None
        ]
        return sorted(queue, key=lambda item: item[0])

    def due(self, now: float) -> list[Card]:
        return [card for time, card in self.queue() if time <= now]

    def count_due(self, now: float) -> int:
        """Much cheaper than `due`, as it does not read what the cards ask."""
        memories = self._schedule.parsed(_memory)
        later = {id for id, memory in memories.items() if memory is None or memory.due > now}
        return len(self._cards.entries().keys() - later)

    def of_game(self, game_id: str) -> list[Card]:
        """A game's drills, in the order of play."""
        drills = ((card.origin, card) for _, card in self.queue())
        by_ply = {origin.ply: card for origin, card in drills if origin and origin.game_id == game_id}
        return [by_ply[ply] for ply in sorted(by_ply)]

    def has_seen(self, id: str) -> bool:
        return self._schedule.get(id) is not None

    def practised(self) -> int:
        return sum(time > 0 for time, _ in self.queue())

    def retire(self, id: str) -> None:
        self._schedule.set(id, _RETIRED)

    def record(self, id: str, outcome: Outcome, now: float) -> float:
        """Schedule a card after a try, and return when it is due."""
        import fsrs  # only here, as the count in the bar must not wait for it

        def moment(seconds: float) -> datetime:
            return datetime.fromtimestamp(seconds, UTC)

        card = fsrs.Card(0, due=moment(now))
        if old := self._schedule.parsed(_memory).get(id):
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
        self._schedule.set(id, [due, round(now), card.state.value, *strength])
        return due


def wait_in_words(seconds: float) -> str:
    """Such as "10 minutes" or "3 days"."""
    for unit, length in (("month", 30 * 86400), ("day", 86400), ("hour", 3600)):
        if seconds >= 0.95 * length:
            return _amount(round(seconds / length), unit)
    return _amount(max(1, round(seconds / 60)), "minute")


def _amount(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"
