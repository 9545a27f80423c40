"""Whether a habit has become rarer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.coach.diagnosis import Measure, Played

LEAST_SPAN = 5  # games
_MOST_SPANS = 6
_CLEAR_CHANGE = 1.3  # standard deviations


class Span(NamedTuple):
    cases: int
    games: int

    @property
    def share(self) -> float:
        return self.cases / self.games


@dataclass(frozen=True)
class Trend:
    """If it `is_trained`, `later` is the games since training began; otherwise it is the newer half.

    `spans` cuts all the games into equal runs, oldest first.
    """

    earlier: Span
    later: Span
    is_trained: bool
    spans: tuple[Span, ...]

    @property
    def change(self) -> int:
        """-1 for rarer, 1 for more common, and 0 for a difference that luck would explain."""
        earlier, later = self.earlier, self.later
        share = (earlier.cases + later.cases) / (earlier.games + later.games)
        luck = _CLEAR_CHANGE * math.sqrt(share * (1 - share) * (1 / earlier.games + 1 / later.games))
        difference = later.share - earlier.share
        return (difference > luck) - (difference < -luck)


def trend_of(measure: Measure, trained_since: float | None) -> Trend | None:
    """None with too few games."""
    games, showing = measure.games[::-1], {case.game.id for case in measure.cases}
    if len(games) < 2 * LEAST_SPAN:
        return None

    def span(run: Sequence[Played]) -> Span:
        return Span(sum(game.id in showing for game in run), len(run))

    before = sum(game.started < trained_since for game in games) if trained_since else 0
    is_trained = LEAST_SPAN <= before <= len(games) - LEAST_SPAN
    cut, count = before if is_trained else len(games) // 2, min(_MOST_SPANS, len(games) // LEAST_SPAN)
    runs = (games[index * len(games) // count : (index + 1) * len(games) // count] for index in range(count))
    return Trend(span(games[:cut]), span(games[cut:]), is_trained, tuple(map(span, runs)))
