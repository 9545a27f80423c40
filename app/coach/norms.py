"""What a habit usually costs a player of some rating, at some speed, against some opponent."""

import functools
import math
from typing import NamedTuple

from app.coach.findings import Findings
from app.coach.fitted_norms import NORMS
from app.coach.habit import Habit

# The norms are not stretched beyond the games behind them, except from blitz to bullet.
_RATINGS = (700, 2400)
_DURATIONS = (60, 1800)
_GREATEST_GAP = 400
_STEP = 50


class Setting(NamedTuple):
    """The circumstances of a game. `gap` is by how much the opponent outrates the player."""

    rating: int
    gap: int
    duration: int
    is_evaluated: bool

    @property
    def terms(self) -> tuple[float, ...]:
        """A norm's logarithm is a weighted sum of these."""
        level = (self.rating - 1500) / 500
        return 1, level, level * level, self.gap / _GREATEST_GAP, math.log(self.duration / 600)

    @property
    def expected_score(self) -> float:
        return 1 / (1 + math.pow(10, self.gap / 400))


class Norm(NamedTuple):
    """For one game in which the habit had occasion: its mean `cost` in points, and how likely it shows."""

    cost: float
    variance: float
    likelihood: float


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(most, value))


def setting_of(findings: Findings, usual_rating: int) -> Setting:
    rating = findings.rating or usual_rating
    gap = _within((findings.opponent_rating or rating) - rating, -_GREATEST_GAP, _GREATEST_GAP)
    return Setting(
        _STEP * round(_within(rating, *_RATINGS) / _STEP),
        _STEP * round(gap / _STEP),
        _within(findings.duration or _DURATIONS[1], *_DURATIONS),
        findings.is_evaluated,
    )


@functools.lru_cache(maxsize=20_000)
def norm_of(habit: Habit, setting: Setting) -> Norm:
    dispersion, *models = NORMS[habit, setting.is_evaluated]
    cost, likelihood = (
        min(0.95, math.exp(sum(weight * term for weight, term in zip(weights, setting.terms, strict=True))))
        for weights in models
    )
    return Norm(cost, dispersion * cost, likelihood)
