"""The speed of a time control, and the one meaning of time trouble and of a hasty move."""

import enum
import re
from dataclasses import dataclass

from app.game.clock import TimeControl
from app.game.fingerprint import source_tags
from app.game.game import Game

_USUAL_MOVES = 40
_DAYS_A_MOVE = re.compile(r"1/\d{5,}|\d+ days?.*")


class Speed(enum.StrEnum):
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    SLOW = "slow"  # classical, by correspondence, or with no clock


@dataclass(frozen=True)
class Haste:
    """In time trouble, `seconds` is what was left. Otherwise it is the little that was spent."""

    is_time_trouble: bool
    seconds: int


def _duration(control: TimeControl) -> float:
    """The seconds that one side has for a usual game; 0 with no clock."""
    return control.initial + _USUAL_MOVES * control.increment


def speed_of(control: TimeControl) -> Speed:
    """By Lichess's bounds."""
    bounds = {Speed.BULLET: 180, Speed.BLITZ: 480, Speed.RAPID: 1500}
    return next((speed for speed, bound in bounds.items() if 0 < _duration(control) < bound), Speed.SLOW)


def hasty_moves(game: Game) -> dict[int, Haste]:
    """Those of people that the clock helps to explain, by ply, counting from 1."""
    control, starts, found = game.time_control, game.board.root().turn, {}
    # Chess.com's clocks count something else in a daily game.
    if not control.initial or _DAYS_A_MOVE.fullmatch(source_tags(game.source).get("TimeControl", "")):
        return {}
    for number, ply in enumerate(game.plies, 1):
        if ply.clock is None or number <= 2 or game.player(starts == bool(number % 2)).level:
            continue
        if _is_time_trouble(control, left := ply.clock - control.increment):
            found[number] = Haste(True, max(1, round(left)))
        elif ply.spent is not None and _is_hasty(control, left, ply.spent):
            found[number] = Haste(False, max(1, round(ply.spent)))
    return found


def _is_time_trouble(control: TimeControl, left: float) -> bool:
    """The last sixth of the clock, up to half a minute; in longer games its last tenth, up to a minute."""
    return left < max(min(30, control.initial / 6), min(60, control.initial / 10))


def _is_hasty(control: TimeControl, left: float, spent: float) -> bool:
    """A fifth of an even share of the clock, while much of it was left. In bullet that is every move."""
    is_short = spent <= max(1, min(10, _duration(control) / _USUAL_MOVES / 5))
    return is_short and left > control.initial / 4 and speed_of(control) is not Speed.BULLET
