"""Drills and failed puzzles, which return by spaced repetition."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import astuple, dataclass
from operator import itemgetter
from typing import Any, NamedTuple

import chess

from app.store.envelope import MALFORMED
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
        return _solver(self.puzzle.fen, self.puzzle.moves[0])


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


class Origin(NamedTuple):
    game_id: str
    ply: int
    solver: chess.Color


def _origin(id: str, value: Any) -> Origin | None:
    fen, moves, _, _ = value["puzzle"]
    game_id, ply, *_ = value.get("origin", ("", 0))
    return Origin(str(game_id), int(ply), _solver(fen, moves)) if ply else None


def _solver(fen: str, moves: str) -> chess.Color:
    return (" w " in fen) == moves.startswith(NO_MOVE)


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

    def card(self, id: str) -> Card | None:
        """A retired one too. None if it cannot be read."""
        try:
            return _card(id, self._cards.get(id))
        except MALFORMED:
            return None

    def origins(self) -> dict[str, Origin]:
        """Of the drills, by id. Ten years make 40,000, so the cards themselves are read one at a time."""
        return {id: origin for id, origin in self._cards.parsed(_origin).items() if origin}

    def queue(self) -> list[tuple[float, str]]:
        """Each card's id with the time when it is due, soonest first. New ones have 0; the newest leads."""
        times = self._schedule.due_times()
        queue = [
            (due, id) for id in reversed(self._cards.parsed(_origin)) if (due := times.get(id, 0)) is not None
        ]
        return sorted(queue, key=itemgetter(0))

    def due(self, now: float = math.inf) -> Iterator[Card]:
        """Without a time, all that are not retired."""
        return filter(None, (self.card(id) for time, id in self.queue() if time <= now))

    @property
    def is_ready(self) -> bool:
        return self._cards.is_ready and self._schedule.is_ready

    def count_due(self, now: float) -> int:
        later = {id for id, due in self._schedule.due_times().items() if due is None or due > now}
        return len(self._cards.entries().keys() - later)

    def of_game(self, game_id: str) -> list[Card]:
        """A game's drills, in the order of play."""
        drills = sorted((each.ply, id) for id, each in self.origins().items() if each.game_id == game_id)
        return list(filter(None, (self.card(id) for _, id in drills if self.is_queued(id))))

    def is_queued(self, id: str) -> bool:
        return self._cards.get(id) is not None and not self._schedule.is_retired(id)

    def has_seen(self, id: str) -> bool:
        return self._schedule.has_seen(id)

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
