"""Time controls as a coach sees them: their speed, time trouble, and a hasty move."""

import enum

from app.game.clock import TimeControl

_USUAL_MOVES = 40


class Speed(enum.StrEnum):
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    SLOW = "slow"  # classical, by correspondence, or with no clock


def duration(control: TimeControl) -> float:
    """The seconds that one side has for a usual game; 0 with no clock."""
    return control.initial + _USUAL_MOVES * control.increment


def speed_of(control: TimeControl) -> Speed:
    """By Lichess's bounds."""
    bounds = {Speed.BULLET: 180, Speed.BLITZ: 480, Speed.RAPID: 1500}
    return next((speed for speed, bound in bounds.items() if 0 < duration(control) < bound), Speed.SLOW)


def is_time_trouble(control: TimeControl, left: float) -> bool:
    """The last tenth of the clock, or in blitz its last half minute."""
    return left < max(control.initial / 10, min(30, control.initial / 6))


def is_hasty(control: TimeControl, left: float, spent: float) -> bool:
    """About a quarter of an even share of the clock, while much of it was left."""
    return left > control.initial / 4 and spent <= max(2, min(10, duration(control) / 150))
