"""Work on thousands of items that leaves the page responsive, shows progress and can be cancelled."""

import time
from collections.abc import AsyncIterable, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from app.browser.dom import document, el, set_progress, set_text
from app.core.slices import in_slices
from app.ui.kit.dialogs import Dialog

T = TypeVar("T")
_NOTICEABLE = 0.4  # seconds


@contextmanager
def late_progress(title: str) -> Iterator[Callable[[float], None]]:
    """Gives the function that shows a share done, in a card over the page, once the work takes a while."""
    bar, start = el("progress", max=1, value=0, aria_label=title), time.monotonic()
    card = el("div.card.late-progress", el("p", title), bar)

    def show(share: float) -> None:
        if not card.isConnected and time.monotonic() - start > _NOTICEABLE:
            document.body.append(card)
        set_progress(bar, share)

    try:
        yield show
    finally:
        card.remove()


async def with_progress(title: str, steps: Iterable[T] | AsyncIterable[T], total: int) -> list[T]:
    """Run lazy steps, behind a dialog if they take a while. Cancelling gives fewer than `total` results."""
    bar, text = el("progress", max=total, value=0, aria_label=title), el("p.muted")
    dialog: Dialog | None = None
    done: list[T] = []
    async for result, is_time_to_draw in in_slices(steps):
        done.append(result)
        if not is_time_to_draw:
            continue
        if dialog is None:
            dialog = Dialog(title, bar, text)
            dialog.add_button("Cancel").focus()
        elif not dialog.element.isConnected:
            break
        set_progress(bar, len(done))
        set_text(text, f"{len(done):,} of {total:,}")
    if dialog:
        dialog.close()
    return done
