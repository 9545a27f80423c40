"""Backing up, and what is said when storage is in trouble."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from app.browser.dom import Element, el, fill, set_text
from app.browser.files import download
from app.browser.protocols import File
from app.store.backup import backup_parts
from app.store.reminder import is_reminder_due, last_backup, note_backup, postpone_reminder
from app.ui.context import App
from app.ui.dialogs.backup_file import backup_file_part
from app.ui.kit.controls import button, file_button
from app.ui.kit.dialogs import Dialog
from app.ui.kit.notices import toast
from app.ui.kit.words import day_of
from app.ui.screen import AnyScreen

_REMINDER = (
    "Your games and progress live only in this browser, which may clear them. A backup keeps them safe."
)
_INCOMPLETE = (
    "The browser’s database could not be read, so this backup lacks what it holds. Keep your older ones."
)


async def download_backup(app: App) -> None:
    name = f"kibitz-backup-{datetime.fromtimestamp(app.now()):%Y-%m-%d}.json"
    failures = app.store.archive.failures
    download(name, [part async for part in backup_parts(app.store)], "application/json")
    if app.store.archive.failures > failures:
        toast(_INCOMPLETE, seconds=None)
    await note_backup(app.store)


def backup_card(screen: AnyScreen) -> Element:
    app, state = screen.app, el("p.muted", aria_live="polite")

    def show_state() -> None:
        time = last_backup(app.store)
        set_text(state, "No backup yet" if time is None else f"Last backup: {day_of(time)}")

    screen.scope.watch(app.store.records.changed, lambda _: show_state())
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
            button("Download backup", partial(download_backup, app), icon="download", style="primary"),
            file_button("Restore a backup", partial(_restore_file, app)),
        ),
        state,
        backup_file_part(screen) if app.backup_file.is_possible else None,
    )


def reminder(screen: AnyScreen) -> Element:
    """A note that suggests a backup, shown when it is time for one."""
    app = screen.app

    async def answer(*, back_up: bool) -> None:
        postpone_reminder(app.store)
        note.remove()
        if back_up:
            await download_backup(app)

    async def show_if_due() -> None:
        if await is_reminder_due(app.store):
            fill(
                note,
                el("p", _REMINDER),
                button("Download backup", partial(answer, back_up=True), icon="download"),
                button("Not now", partial(answer, back_up=False), style="quiet"),
            )
            note.hidden = False

    note = el("div.note.good.note-with-actions", hidden=True)
    screen.scope.run(show_if_due())
    return note


async def remind_in_passing(app: App) -> None:
    """The same suggestion as a toast, for people who never open the Games screen."""
    if await is_reminder_due(app.store):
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
