"""Work on thousands of items that leaves the page responsive, shows progress and can be cancelled."""

from collections.abc import AsyncIterable, Iterable
from typing import TypeVar

from app.browser.dom import el, set_progress, set_text
from app.core.slices import in_slices
from app.ui.kit.dialogs import Dialog

T = TypeVar("T")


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
