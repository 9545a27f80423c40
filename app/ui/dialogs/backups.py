"""Backing up, and what is said when storage is in trouble."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from app.browser.dom import Element, el, set_text
from app.browser.files import download
from app.browser.protocols import File
from app.store.backup import backup_parts
from app.store.reminder import is_reminder_due, last_backup, note_backup, postpone_reminder
from app.store.space import CAPACITY, space_used
from app.ui.context import App
from app.ui.kit.controls import button, file_button
from app.ui.kit.dialogs import Dialog
from app.ui.kit.notices import toast
from app.ui.kit.words import day_of

_REMINDER = "Your games live only in this browser, which may clear them. A backup keeps them safe."


async def download_backup(app: App) -> None:
    name = f"kibitz-backup-{datetime.fromtimestamp(app.now()):%Y-%m-%d}.json"
    download(name, [part async for part in backup_parts(app.store)], "application/json")
    note_backup(app.store)


def backup_card(app: App) -> Element:
    state = el("p.muted", aria_live="polite")
    share = min(1, space_used(app.store.records) / CAPACITY)

    def show_state() -> None:
        time = last_backup(app.store)
        last = "No backup yet" if time is None else f"Last backup: {day_of(time)}"
        set_text(state, f"{last} · {share:.0%} of the room for played games is used")

    async def back_up() -> None:
        await download_backup(app)
        show_state()

    show_state()
    return el(
        "section.card",
        el("h2", "Backup"),
        el(
            "p",
            "Everything is kept in this browser alone, and browsers do clear their storage. A backup is one "
            "file with every profile. Restoring it, here or on another device, adds to what is there.",
        ),
        el(
            "div.row",
            button("Download backup", back_up, icon="download", style="primary"),
            file_button("Restore a backup", partial(_restore_file, app)),
        ),
        state,
    )


def reminder(app: App) -> Element | None:
    """A note that suggests a backup, when it is time for one."""
    if not is_reminder_due(app.store):
        return None

    async def answer(*, back_up: bool) -> None:
        postpone_reminder(app.store)
        note.remove()
        if back_up:
            await download_backup(app)

    note = el(
        "div.note.good.note-with-actions",
        el("p", _REMINDER),
        button("Download backup", partial(answer, back_up=True), icon="download"),
        button("Not now", partial(answer, back_up=False), style="quiet"),
    )
    return note


def remind_in_passing(app: App) -> None:
    """The same suggestion as a toast, for people who never open the Games screen."""
    if is_reminder_due(app.store):
        postpone_reminder(app.store)
        toast(_REMINDER, action=("Download backup", partial(download_backup, app)), seconds=15)


def open_rescue(app: App) -> None:
    """The ways out when changes cannot be stored."""
    dialog = Dialog(
        "Keep your games",
        el(
            "p",
            "Changes that could not be stored last until this page closes. Both of these files hold them.",
        ),
        el("p.muted", "If storage is full, delete some games afterwards: the changes are then stored."),
    )
    dialog.footer.append(
        button("Export all games", partial(export_library, app)),
        button("Download backup", partial(download_backup, app), icon="download", style="primary"),
    )


async def export_library(app: App) -> None:
    from app.ui.dialogs.exporting import (
        export_games,  # the PGN reader is slow to load, and seldom needed here
    )

    await export_games(
        app, [game.id for game in await app.library.index()], f"Kibitz games {app.profile.name}"
    )


async def _restore_file(app: App, files: Sequence[File]) -> None:
    from app.ui.dialogs.restoring import restore_file

    await restore_file(app, files[0])
