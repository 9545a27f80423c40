"""Elo ratings. A rating is never stored: it follows from the results, so two devices' results merge."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

_FIRST_RATING = 1000
PROVISIONAL_RESULTS = 10
_LOWEST = 100
# The K factor is _FIRST_K / (1 + results / 3), so a newcomer finds their level within a few games.
_FIRST_K = 200
_SETTLED_K = 24


class Encounter(NamedTuple):
    """A game or a puzzle. `score` is 1 for a win, 0.5 for a draw and 0 for a loss.

    `order` is its `time`, unless the clock has been wrong: see `order_after`.
    """

    order: float
    id: str
    opponent: int
    score: float
    time: float


def order_after(latest: float, now: float) -> float:
    """A result counts after all that were there before it, even one from a clock that ran ahead."""
    return round(max(now, latest + 0.1), 1)


@dataclass(frozen=True)
class Rating:
    """`change` is what the last of the `results` did to it."""

    value: int = _FIRST_RATING
    results: int = 0
    change: int = 0

    @property
    def is_provisional(self) -> bool:
        return self.results < PROVISIONAL_RESULTS

    @property
    def shown_change(self) -> int | None:
        """A provisional rating falls far only because it began as a guess, which is no news to show."""
        return None if self.is_provisional and self.change < 0 else self.change

    def after(self, opponent: int, score: float) -> "Rating":
        expected = 1 / (1 + 10 ** (max(-2000, min(2000, opponent - self.value)) / 400))
        factor = max(_SETTLED_K, _FIRST_K / (1 + self.results / 3))
        value = max(_LOWEST, self.value + round(factor * (score - expected)))
        return Rating(value, self.results + 1, value - self.value)

    def __str__(self) -> str:
        return f"≈{self.value}" if self.is_provisional else str(self.value)


NEWCOMER = Rating()


def rating_history(
    encounters: Iterable[Encounter], start: Rating = NEWCOMER
) -> list[tuple[Encounter, Rating]]:
    """Each encounter with the rating after it, oldest first."""
    rating = start
    return [(each, rating := rating.after(each.opponent, each.score)) for each in sorted(encounters)]


def latest_rating(history: list[tuple[Encounter, Rating]], start: Rating = NEWCOMER) -> Rating:
    return history[-1][1] if history else start


def signed(change: int) -> str:
    return f"+{change}" if change > 0 else f"−{-change}" if change else "±0"
