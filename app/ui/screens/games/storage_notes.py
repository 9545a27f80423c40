"""What the Games screen says of changes that could not be stored, and of damaged saves."""

from functools import partial

from app.browser.dom import Element, el, fill
from app.browser.files import download
from app.store.records import DAMAGED
from app.ui.context import App
from app.ui.dialogs.backups import open_rescue
from app.ui.kit.controls import button, icon_button
from app.ui.kit.dialogs import confirm
from app.ui.kit.words import counted

_MOST_DAMAGED_SHOWN = 20


class StorageNotes:
    def __init__(self, app: App) -> None:
        self._app = app
        self.element = el("div.stack")

    def draw(self) -> None:
        records = self._app.store.records
        damaged = records.keys(DAMAGED)
        fill(
            self.element,
            self._unsaved_note() if records.unsaved else None,
            self._damaged_card(damaged) if damaged else None,
        )
        self.element.hidden = not (damaged or records.unsaved)

    def _unsaved_note(self) -> Element:
        return el(
            "div.note.problem.note-with-actions",
            el("p", "Some changes could not be stored, and last only while this page is open."),
            button("Keep them", partial(open_rescue, self._app), icon="download"),
        )

    def _damaged_card(self, keys: list[str]) -> Element:
        rows = (
            el(
                "div.note-with-actions",
                el("p.code", key.removeprefix(DAMAGED).rpartition(":")[0]),
                button("Download", partial(self._download_damaged, key), icon="download"),
                icon_button("Discard", partial(self._discard, key), "trash"),
            )
            for key in keys[:_MOST_DAMAGED_SHOWN]
        )
        return el(
            "details.note.damaged",
            el("summary", f"{counted(len(keys), 'damaged save')} set aside"),
            el("p", "They are kept exactly as they were found. Restoring a backup brings back a sound copy."),
            *rows,
        )

    def _download_damaged(self, key: str) -> None:
        from app.pgn import safe_file_name

        download(
            safe_file_name(f"kibitz {key}", "txt"), self._app.store.records.text(key) or "", "text/plain"
        )

    async def _discard(self, key: str) -> None:
        if await confirm("Discard this damaged save?", "This cannot be undone.", "Discard", danger=True):
            self._app.store.records.remove(key)
            self.draw()
