"""Files dropped and text pasted anywhere on the page.

This module is loaded at start-up, so it imports the reader only when something arrives.
"""

from collections.abc import Coroutine
from typing import Any

from app.browser.dom import Event, document, listen, set_attribute, window
from app.browser.protocols import Transfer
from app.ui import routes
from app.ui.context import App


def accept_arrivals(app: App) -> None:
    listen(window, "dragover", _dragged_over)
    listen(window, "dragleave", lambda event: None if event.relatedTarget else _mark(False))
    listen(window, "drop", lambda event: _arrived(app, event, event.dataTransfer))
    listen(window, "paste", lambda event: _arrived(app, event, event.clipboardData))


def _has_files(transfer: Transfer) -> bool:
    return "Files" in list(transfer.types)


def _is_for_the_page(event: Event, transfer: Transfer) -> bool:
    """Text that lands in a field or a dialog belongs to it."""
    if not transfer or event.defaultPrevented:
        return False
    is_in_field = hasattr(event.target, "closest") and event.target.closest("input, textarea")
    return _has_files(transfer) or not (is_in_field or document.querySelector("dialog[open]"))


def _mark(is_dropping: bool) -> None:
    set_attribute(document.documentElement, "data-dropping", is_dropping)


def _dragged_over(event: Event) -> None:
    # A dragged link is most likely one of the page's own.
    transfer = event.dataTransfer
    if _is_for_the_page(event, transfer) and (
        _has_files(transfer) or "text/uri-list" not in list(transfer.types)
    ):
        event.preventDefault()
        _mark(True)


def _arrived(app: App, event: Event, transfer: Transfer) -> Coroutine[Any, Any, None] | None:
    """Not async itself: the event must be answered, and its data taken, before the handler returns."""
    _mark(False)
    if not _is_for_the_page(event, transfer):
        return None
    event.preventDefault()
    files, text = list(transfer.files), str(transfer.getData("text/plain"))
    from app.peer import codes
    from app.ui.dialogs.importing import import_files, import_text

    if not files and codes.is_code(text):
        app.go(routes.Friend(code=text))
        return None
    if files:
        return import_files(app, files)
    return import_text(app, text) if text.strip() else None
