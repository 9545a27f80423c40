"""The control for reviewing a whole library. The work goes on while other screens are open."""

from app.browser.dom import el, set_progress, set_text
from app.core.tasks import Slot
from app.ui.dialogs.own_names import ask_once
from app.ui.kit.controls import button, relabel
from app.ui.kit.words import counted
from app.ui.screen import AnyScreen


class ReviewAllControl:
    """It hides itself while there is nothing to review."""

    def __init__(self, screen: AnyScreen) -> None:
        self._library = screen.app.library
        self._queue = screen.app.opened.reviews
        self._counting = Slot(screen.scope)
        self._backlog = 0
        self._text = el("p")
        self._bar = el("progress", aria_label="Reviewing all games")
        self._button = button("Review all", self._toggle, icon="chart")
        self.element = el("section.card.review-all", el("div", self._text, self._bar), self._button)
        screen.scope.watch(self._queue.changed, self._recount)
        screen.scope.watch(self._queue.progressed, lambda id, review: self._draw())
        screen.scope.watch(self._library.changed, lambda id: self._recount())
        self._recount()

    def _toggle(self) -> object:
        if self._queue.batch is None:
            return self._start()
        self._queue.pause()
        return None

    async def _start(self) -> None:
        if await ask_once(self._library.identity, await self._library.index()):
            await self._queue.review_all()

    def _recount(self) -> None:
        async def count() -> None:
            self._backlog = len(await self._queue.backlog())
            self._draw()

        if self._queue.batch is None:
            self._counting.start(count())
        self._draw()

    def _draw(self) -> None:
        queue, batch = self._queue, self._queue.batch
        self._bar.hidden = batch is None
        self.element.hidden = not (batch or self._backlog)
        if batch:
            set_progress(self._bar, queue.batch_progress / batch.total)
            number = batch.total - len(batch.left) + 1
            set_text(self._text, f"Reviewing game {number:,} of {batch.total:,}. You can leave this page.")
        else:
            set_text(
                self._text,
                f"{counted(self._backlog, 'game')} not reviewed yet. Reviews turn your mistakes into drills.",
            )
        relabel(
            self._button, "Pause" if batch else "Resume reviewing" if queue.was_interrupted else "Review all"
        )
