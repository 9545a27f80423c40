"""The list of earlier analyses."""

from itertools import islice

from app.browser.dom import Element, el, to_js, window
from app.library.drafts import Drafts, Entry
from app.ui import routes
from app.ui.kit.controls import button, empty_state
from app.ui.kit.dialogs import Dialog

_AT_A_TIME = 20


def show_recent(drafts: Drafts, open_id: str) -> None:
    entries = iter(drafts.recent().items())
    rows = el("div.recent-analyses", on_click=lambda _: dialog.close())

    def show_more() -> None:
        page = [_row(id, entry, is_open=id == open_id) for id, entry in islice(entries, _AT_A_TIME)]
        rows.append(*page)
        more.hidden = rows.childElementCount == len(drafts.recent())

    more = button("Show more", show_more)
    show_more()
    if rows.childElementCount:
        content = [rows, more]
    else:
        content = [
            empty_state("analyse", "No analyses yet", "Make a move on the board, and it is kept here.")
        ]
    dialog: Dialog = Dialog("Recent analyses", *content)


def _row(id: str, entry: Entry, *, is_open: bool) -> Element:
    style = to_js({"dateStyle": "medium", "timeStyle": "short"})
    when = "On the board" if is_open else window.Date.new(entry.saved * 1000).toLocaleString("default", style)
    return el("a", el("span", entry.title), el("span.muted", when), href=routes.Analyse(id).link)
