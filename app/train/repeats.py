"""Drills and failed puzzles, which return by spaced repetition."""

from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from typing import Any

import chess

from app.store.profiles import Profile
from app.train.exercise import Outcome
from app.train.puzzle import NO_MOVE, Puzzle
from app.train.schedule import Schedule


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


class Repeats:
    """What a card asks and when it is due are kept apart, so that finding a mistake anew, on this device
    or another, cannot reset its schedule."""

    def __init__(self, profile: Profile) -> None:
        self._cards = profile.document("cards")
        self._schedule = Schedule(profile.document("schedule"))
        self.keys = (self._cards.key, self._schedule.key)  # of the records, to tell when they change

    def add(self, cards: Iterable[Card]) -> None:
        """New cards are due at once. Known ones are left as they are."""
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
            if self._cards.get(card.puzzle.id) is None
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
        times = self._schedule.due_times()
        queue = [
            (due, card)
            for id, card in reversed(self.cards().items())
            if (due := times.get(id, 0)) is not None
        ]
        return sorted(queue, key=lambda item: item[0])

    def due(self, now: float) -> list[Card]:
        return [card for time, card in self.queue() if time <= now]

    def count_due(self, now: float) -> int:
        """Much cheaper than `due`, as it does not read what the cards ask."""
        later = {id for id, due in self._schedule.due_times().items() if due is None or due > now}
        return len(self._cards.entries().keys() - later)

    def of_game(self, game_id: str) -> list[Card]:
        """A game's drills, in the order of play."""
        drills = ((card.origin, card) for _, card in self.queue())
        by_ply = {origin.ply: card for origin, card in drills if origin and origin.game_id == game_id}
        return [by_ply[ply] for ply in sorted(by_ply)]

    def is_queued(self, id: str) -> bool:
        return id in self.cards() and self._schedule.due_times().get(id, 0) is not None

    def has_seen(self, id: str) -> bool:
        return self._schedule.has_seen(id)

    def practised(self) -> int:
        return sum(time > 0 for time, _ in self.queue())

    def retire(self, id: str) -> None:
        self._schedule.retire(id)

    def record(self, id: str, outcome: Outcome, now: float) -> float:
        """Schedule a card after a try, and return when it is due."""
        return self._schedule.record(id, outcome, now)


def wait_in_words(seconds: float) -> str:
    """Such as "10 minutes" or "3 days"."""
    for unit, length in (("month", 30 * 86400), ("day", 86400), ("hour", 3600)):
        if seconds >= 0.95 * length:
            return _amount(round(seconds / length), unit)
    return _amount(max(1, round(seconds / 60)), "minute")


def _amount(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"
