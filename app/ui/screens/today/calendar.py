"""The days on which a person has trained. It keeps no streak, so there is none to break."""

from collections.abc import Collection
from datetime import date, timedelta

from app.browser.dom import Element, el
from app.ui.kit.words import counted

_WEEKS = 5


def calendar(trained: Collection[date], today: date) -> Element:
    first = today - timedelta(days=today.weekday(), weeks=_WEEKS - 1)
    weeks = [[first + timedelta(days=day, weeks=week) for day in range(7)] for week in range(_WEEKS)]

    def cell(day: date) -> Element:
        return el(
            "td",
            el("span", str(day.day), el("span.unseen", f" {day:%B}, trained") if day in trained else None),
            data_trained=day in trained,
            data_future=day > today,
            aria_current="date" if day == today else None,
        )

    count = sum(first <= day <= today for day in trained)
    summary = f"{counted(count, 'day')} since {first.day} {first:%B}."
    return el(
        "section.card",
        el("h2", "Days trained"),
        el(
            "table.calendar",
            el("thead", el("tr", *(el("th", f"{day:%a}", scope="col") for day in weeks[0]))),
            el("tbody", *(el("tr", *map(cell, week)) for week in weeks)),
        ),
        el("p.muted", summary if count else "Any part of a workout marks the day."),
        aria_label="Days trained",
    )
