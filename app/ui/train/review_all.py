"""The control for reviewing a whole library. The work goes on while other screens are open."""

import asyncio
from typing import Any

from app.browser import tasks
from app.browser.assets import AssetError
from app.browser.dom import el, set_text
from app.events import Signal
from app.store.game_record import Summary
from app.train.ownership import likely_names, own_color
from app.train.review_all import Backlog, ReviewAll
from app.uci.search import EngineError
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.kit.long_work import in_slices, with_progress
from app.ui.kit.notices import toast
from app.ui.kit.words import counted
from app.ui.openings.data import opening_names, opening_table
from app.ui.screen import Screen
from app.ui.train.due import show_due
from app.ui.train.own_names import ask_for_own_names

_UNFINISHED = "reviewing_all"
_RECOUNT_DELAY = 0.3  # seconds


class _Worker:
    """There is one analyst, so there is one run at a time."""

    def __init__(self) -> None:
        self.job: ReviewAll | None = None
        self.changed: Signal[[]] = Signal()
        self.game_done: Signal[[]] = Signal()
        self._task: asyncio.Task[Any] | None = None

    def start(self, app: App, games: list[Summary]) -> None:
        if self.job is None:
            self.job = ReviewAll(app.profile, games)
            app.profile.document("session").set(_UNFINISHED, True)
            self._task = task = tasks.spawn(self._work(app, self.job))
            stop_watching = app.profile_changed.connect(self.pause)
            # Not in a `finally`: a task that is cancelled before it starts never gets there.
            task.add_done_callback(lambda _: stop_watching())
            task.add_done_callback(self._ended)
            self.changed.emit()

    def pause(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self, app: App, job: ReviewAll) -> None:
        def progressed() -> None:
            if job.done.is_integer():
                show_due(app)
                self.game_done.emit()
            self.changed.emit()

        try:
            await job.run(app.engines.analyst, await opening_table(), await opening_names(), progressed)
        except (AssetError, EngineError) as error:
            toast(f"Reviewing stopped. {error}", seconds=None)
        else:
            job.profile.document("session").set(_UNFINISHED, None)
            done = f"Reviewed {counted(len(job.games) - len(job.refusals), 'game')}."
            if job.refusals:
                done += f" Passed over {len(job.refusals)}, such as {job.refusals[0]}"
            toast(done, action=("See progress", lambda: app.go("progress")), seconds=15)

    def _ended(self, _: object) -> None:
        self.job = self._task = None
        self.changed.emit()


worker = _Worker()


class ReviewAllControl:
    """It hides itself while there is nothing to review."""

    def __init__(self, screen: Screen, summaries: list[Summary]) -> None:
        self._screen = screen
        self._app = screen.app
        self._backlog = Backlog(screen.app.profile, summaries)
        self._counting = screen.run(self._check())
        self._text = el("p")
        self._bar = el("progress", aria_label="Reviewing all games")
        self._button = button("Review all", self._toggle, icon="chart")
        self.element = el("section.card.review-all", el("div", self._text, self._bar), self._button)
        screen.on_leave(worker.changed.connect(self._work_changed))
        self._draw()

    async def _toggle(self) -> None:
        if worker.job:
            worker.pause()
            return
        profile = self._app.profile
        backlog = self._backlog
        await with_progress("Looking for games to review", backlog.check(), len(backlog.unchecked))
        if backlog.unchecked:  # cancelled
            return
        strangers = [game for game in backlog.games if own_color(game, profile) is None]
        if not likely_names(strangers) or await ask_for_own_names(profile, once=True):
            worker.start(self._app, backlog.in_order())

    def count_soon(self) -> None:
        """Counting reads the whole library, so a burst of changes is counted once."""
        self._counting.cancel()
        self._counting = self._screen.run(self._count_later())

    async def _count_later(self) -> None:
        await asyncio.sleep(_RECOUNT_DELAY)
        self._count()

    def _count(self) -> None:
        self._backlog = Backlog(self._app.profile)
        self._counting.cancel()
        self._counting = self._screen.run(self._check())

    async def _check(self) -> None:
        async for _, is_time_to_draw in in_slices(self._backlog.check()):
            if is_time_to_draw:
                self._draw()
        self._draw()

    def _work_changed(self) -> None:
        if worker.job is None:
            self._count()
        self._draw()

    def _draw(self) -> None:
        job, profile = worker.job, self._app.profile
        self._bar.hidden = job is None
        if job:
            total = len(job.games)
            self._bar.value = job.done / max(1, total)
            text = f"Reviewing game {min(total, int(job.done) + 1):,} of {total:,}. You can leave this page."
            action = "Pause"
        else:
            total = len(self._backlog.games)
            text = f"{counted(total, 'game')} not reviewed yet. Reviews turn your mistakes into drills."
            action = "Resume reviewing" if profile.document("session").get(_UNFINISHED) else "Review all"
        self.element.hidden = not total
        set_text(self._text, text)
        set_text(self._button.lastElementChild, action)
