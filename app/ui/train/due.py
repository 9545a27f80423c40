"""The number of due repeats, in the bar."""

import asyncio

from app.browser import tasks
from app.train.repeats import Repeats
from app.ui.bar import show_count
from app.ui.context import App

_FIRST_COUNT_DELAY = 0.2  # seconds: the board comes first
_RECOUNT_SECONDS = 60


def show_due(app: App) -> int:
    count = Repeats(app.profile).count_due(app.now())
    show_count("puzzles", count, "due")
    return count


def watch_due(app: App) -> None:
    """Keep the number right as time passes, the profile changes and other tabs train."""

    def changed_elsewhere(key: str) -> None:
        if key in Repeats(app.profile).keys:
            show_due(app)

    async def keep_counting() -> None:
        await asyncio.sleep(_FIRST_COUNT_DELAY)
        while True:
            show_due(app)
            await asyncio.sleep(_RECOUNT_SECONDS)

    app.profile_changed.connect(lambda: show_due(app))
    app.store.records.changed_elsewhere.connect(changed_elsewhere)
    tasks.spawn(keep_counting())
