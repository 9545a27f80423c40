"""Work on thousands of items that leaves the page responsive, shows progress and can be cancelled."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

from app.browser.dom import el, set_text
from app.ui.kit.dialogs import Dialog

T = TypeVar("T")

_SLICE_SECONDS = 0.04


async def in_slices(items: Iterable[T]) -> AsyncIterator[tuple[T, bool]]:
    """Each item, and whether the page gets its turn after it, which is the moment to draw progress."""
    deadline = time.monotonic() + _SLICE_SECONDS
    for item in items:
        is_last_of_slice = time.monotonic() > deadline
        yield item, is_last_of_slice
        if is_last_of_slice:
            await asyncio.sleep(0)
            deadline = time.monotonic() + _SLICE_SECONDS


async def with_progress(title: str, steps: Iterable[T], total: int) -> list[T]:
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
        bar.value = len(done)
        set_text(text, f"{len(done):,} of {total:,}")
    if dialog:
        dialog.close()
    return done
