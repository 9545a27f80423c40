"""Keys that work on every screen, and the list of all shortcuts."""

from collections.abc import Callable

from app.browser.dom import document, el
from app.ui.kit.dialogs import Dialog

_LIST = (
    ("← →", "Previous and next move"),
    ("Home End", "First and last move"),
    ("F", "Flip the board"),
    ("M", "Type a move, such as Nf3 or g1f3"),
    ("B", "Go to the board: arrows choose a square, Enter picks up and puts down"),
    ("Esc", "Put the piece back, or close a dialog"),
    ("N", "New game, or next puzzle"),
    ("U", "Undo"),
    ("I", "Show or hide Insights"),
    ("E", "Analysis: show or hide the explorer"),
    ("↑ ↓", "Analysis: switch to another variation"),
    ("L Space", "Analysis: turn the engine on or off; play its move"),
    ("C Del", "Analysis: comment on the move; delete from it"),
    ("H", "Hint; again for the piece, then the move"),
    ("J", "In a review, your next mistake"),
    ("/", "Openings: search by name"),
    ("?", "This list"),
)


def show_shortcuts() -> None:
    rows = (
        el("div", el("dt", *(el("kbd", key) for key in keys.split())), el("dd", text)) for keys, text in _LIST
    )
    Dialog("Keyboard shortcuts", el("dl.shortcuts", *rows))


def _focus(selector: str) -> None:
    if element := document.querySelector(selector):
        element.focus()


GLOBAL_KEYS: dict[str, Callable[[], object]] = {
    "?": show_shortcuts,
    "m": lambda: _focus(".move-entry"),
    "b": lambda: _focus('#board [tabindex="0"]'),
}
