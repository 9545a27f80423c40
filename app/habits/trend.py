"""Whether errors have come to cost less."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.habits.diagnosis import Case, Played

LEAST_SPAN = 20  # games
_MOST_SPANS = 8
_CLEAR_CHANGE = 2  # standard deviations


class Span(NamedTuple):
    """`cost` is in points in ten games."""

    cost: float
    games: int


@dataclass(frozen=True)
class Trend:
    """If it `is_trained`, `later` is the games since training began; otherwise it is the newer half.

    `change` is -1 for better, 1 for worse, and 0 for a difference that luck would explain. `spans` cuts all
    the games into equal runs, oldest first, each with the time of its last game.
    """

    earlier: Span
    later: Span
    change: int
    is_trained: bool
    spans: Sequence[tuple[float, Span]]


def trend_of(games: Sequence[Played], cases: Iterable[Case], trained_since: float | None) -> Trend | None:
    """`games` are newest first. None with too few."""
    if len(games) < 2 * LEAST_SPAN:
        return None
    lost: dict[str, float] = defaultdict(float)
    for case in cases:
        lost[case.game.id] += 10 * case.points
    games = games[::-1]
    costs = [lost[game.id] for game in games]

    def span(start: int, end: int) -> Span:
        return Span(sum(costs[start:end]) / (end - start), end - start)

    before = sum(game.started < trained_since for game in games) if trained_since else 0
    is_trained = LEAST_SPAN <= before <= len(games) - LEAST_SPAN
    cut = before if is_trained else len(games) // 2
    earlier, later, mean = span(0, cut), span(cut, len(games)), span(0, len(games)).cost
    variance = sum((cost - mean) ** 2 for cost in costs) / len(costs)
    luck = _CLEAR_CHANGE * math.sqrt(variance * (1 / earlier.games + 1 / later.games))
    change = (later.cost - earlier.cost > luck) - (earlier.cost - later.cost > luck)
    count = min(_MOST_SPANS, len(games) // LEAST_SPAN)
    ends = [index * len(games) // count for index in range(count + 1)]
    spans = [(games[end - 1].started, span(start, end)) for start, end in itertools.pairwise(ends)]
    return Trend(earlier, later, change, is_trained, spans)
