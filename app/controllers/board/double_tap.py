"""Telling the second half of a double tap from a tap of its own.

After the first half, another control often lies under the finger: Show solution in place of Next puzzle, or
the next game's Delete. The second half must not press that.
"""

import math
from dataclasses import dataclass

_SECONDS = 0.45
_PIXELS = {False: 5, True: 24}  # for a mouse, and for a finger


@dataclass(frozen=True)
class Tap:
    """`control` equals itself from tap to tap. `count` is the browser's own, 2 for a double click."""

    control: object
    label: str
    x: float
    y: float
    time: float
    count: int = 1
    is_touch: bool = False


class DoubleTapGuard:
    def __init__(self) -> None:
        self._last: Tap | None = None

    def admits(self, tap: Tap) -> bool:
        """Tapping one control again and again, as to step through a game, is always meant."""
        last = self._last
        if last and math.dist((tap.x, tap.y), (last.x, last.y)) <= _PIXELS[tap.is_touch]:
            is_quick = tap.time - last.time <= _SECONDS
            if tap.control != last.control and (is_quick or tap.count == 2):
                return False
            if tap.count == 2 and tap.label != last.label:
                return False
        self._last = tap
        return True
