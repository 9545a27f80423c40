"""The charts of the progress page. Each says in words what it shows."""

import math
from collections.abc import Sequence

from app.browser.dom import Element, el, svg
from app.ui.kit.words import day_of

_MOST_POINTS = 200
_MOST_DOTS = 40


def line_chart(label: str, points: Sequence[tuple[float, float]], *, step: int) -> Element:
    """Values with their times, evenly spaced: what matters is the order of the games, not the gaps."""
    shown = [*points[: -1 : math.ceil(len(points) / _MOST_POINTS)], points[-1]]
    values = [value for _, value in shown]
    high = step * math.ceil(max(values) / step)
    low = min(high - step, step * math.floor(min(values) / step))
    across = [100 * index / (len(values) - 1) for index in range(len(values))] if len(values) > 1 else [50]
    spots = [f"{x:.1f} {100 * (high - y) / (high - low):.1f}" for x, y in zip(across, values, strict=True)]
    dots = spots if len(spots) <= _MOST_DOTS else spots[-1:]
    plot = svg(
        "svg",
        svg("path.chart-grid", d="M0 0H100M0 50H100M0 100H100"),
        svg("path.chart-line", d="M" + "L".join(spots)),
        svg("path.chart-dots", d="".join(f"M{spot}h0" for spot in dots)),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    days = dict.fromkeys((day_of(shown[0][0]), day_of(shown[-1][0])))
    return el(
        "div.chart",
        el("div.chart-scale", *(el("span", f"{mark:g}") for mark in (high, (high + low) / 2, low))),
        plot,
        el("div.chart-days", *(el("span", day) for day in days)),
        role="img",
        aria_label=f"{label}: from {values[0]:.0f} to {values[-1]:.0f}",
    )
