"""The list of earlier analyses."""

from app.browser.dom import Element, el, to_js, window
from app.library.drafts import MOST_DRAFTS, Drafts, Entry
from app.ui import routes
from app.ui.kit.controls import empty_state
from app.ui.kit.dialogs import Dialog


def show_recent(drafts: Drafts, open_id: str) -> None:
    rows = [_row(id, entry, is_open=id == open_id) for id, entry in drafts.recent().items()]
    if rows:
        note = f"The last {MOST_DRAFTS} are kept here. Save one to keep it in Games for good."
        content = [el("div.recent-analyses", *rows, on_click=lambda _: dialog.close()), el("p.muted", note)]
    else:
        content = [
            empty_state("analyse", "No analyses yet", "Make a move on the board, and it is kept here.")
        ]
    dialog: Dialog = Dialog("Recent analyses", *content)


def _row(id: str, entry: Entry, *, is_open: bool) -> Element:
    style = to_js({"dateStyle": "medium", "timeStyle": "short"})
    when = "On the board" if is_open else window.Date.new(entry.saved * 1000).toLocaleString("default", style)
    return el("a", el("span", entry.title), el("span.muted", when), href=routes.Analyse(id).link)
