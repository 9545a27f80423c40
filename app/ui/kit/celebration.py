"""The moment of reward: for a game won, a puzzle solved or a lesson finished."""

import asyncio
import math

from app.browser.dom import Element, el
from app.ui.context import App

_SECONDS = 2  # the longest animation of celebration.css
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # spreads any number of scraps evenly


def celebrate(app: App, over: Element, *, is_big: bool = True) -> None:
    """A green glow around an element, with confetti unless the person wants less motion."""
    count = 48 if is_big else 16
    burst = el("div.celebration", *(_scrap(index, count) for index in range(count)), aria_hidden=True)
    over.append(burst)
    app.play_sound("reward")
    asyncio.get_event_loop().call_later(_SECONDS, burst.remove)


def _scrap(index: int, count: int) -> Element:
    angle, reach = index * _GOLDEN_ANGLE, 14 + 34 * math.sqrt(index / count)
    x, y = reach * math.cos(angle), reach * math.sin(angle)
    return el("i", style=f"--x: {x:.0f}%; --y: {y - 8:.0f}%; --spin: {index * 137 % 720 - 360}deg")
