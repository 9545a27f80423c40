"""The page's life: hidden, closing, and back."""

from collections.abc import Callable

from app.browser.dom import document, listen, window


def watch_page(
    *, hidden: Callable[[], None], closing: Callable[[], None], returned: Callable[[], None]
) -> None:
    listen(document, "visibilitychange", lambda _: hidden())
    listen(window, "pagehide", lambda _: closing())
    for event in ("pageshow", "focus"):
        listen(window, event, lambda _: returned())
