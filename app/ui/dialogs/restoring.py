"""Restoring a backup: what it holds and who is who, then what became of it."""

from app.browser.dom import Element, el
from app.browser.files import FileError, read_file
from app.browser.protocols import File
from app.controllers.profile.interruptions import Job, under_way
from app.store.backup import LARGEST_BACKUP, Backup, BackupError, check_limits, read_backup
from app.store.merging import Outcome
from app.store.profile_matching import Match, match_profiles
from app.store.restoring import Restore
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import field, select
from app.ui.kit.dialogs import Dialog
from app.ui.kit.long_work import with_progress
from app.ui.kit.words import counted, day_of

_OUTCOMES = {
    Outcome.GAME_ADDED: "Games added",
    Outcome.GAME_UPDATED: "Games brought up to date",
    Outcome.GAME_KNOWN: "Games that were already here",
    Outcome.DAMAGED: "Damaged records, left in the file",
    Outcome.NEWER: "Records of a newer Kibitz, left in the file",
    Outcome.NO_ROOM: "Records that found no room, left in the file",
}


async def restore_file(app: App, file: File) -> None:
    try:
        await restore_data(app, str(file.name), await read_file(file, limit=LARGEST_BACKUP))
    except FileError as error:
        _refuse(error)


async def restore_data(app: App, name: str, data: bytes) -> bool:
    """Says whether all of it came in."""
    try:
        backup = read_backup(data)
        total = len(backup.records)
        if len(await with_progress("Checking the backup", check_limits(backup), total)) < total:
            return False
    except BackupError as error:
        _refuse(error)
        return False
    if not (homes := await _preview(app, backup)):
        return False
    restore = Restore(app.store, backup)
    with under_way(app, Job.RESTORE, name):
        await with_progress("Restoring", restore.steps(homes), total)
    app.switch_profile(app.profile.id)  # its name and settings may have changed
    app.opened.catch_up()
    app.go(routes.Profile())
    _report(restore, total)
    return restore.is_whole


def _refuse(error: Exception) -> None:
    Dialog("Nothing was restored", el("p.note.problem", str(error))).add_button("OK", style="primary")


async def _preview(app: App, backup: Backup) -> dict[str, str] | None:
    """Where each of the backup's profiles is to go, unless the person cancels."""
    matches, names = await match_profiles(app.store, backup.visitors()), app.store.profile_names()
    homes = {match.visitor.id: match.home for match in matches}

    def row(match: Match) -> Element:
        visitor = match.visitor
        about = f"{visitor.name}, {counted(len(visitor.games), 'game')}"
        options = {visitor.own_id: "Keep as a separate profile"}
        options |= {id: f"Add to “{name}”, who is already here" for id, name in names.items()}
        if match.is_certain:
            return el("p", el("strong", about))
        return field(about, select(options, match.home, lambda home: homes.update({visitor.id: home})))

    made = f" of {day_of(backup.made)}" if backup.made else ""
    is_certain = all(match.is_certain for match in matches)
    dialog = Dialog(
        "Restore this backup?",
        el("p", f"This backup{made} adds its games and progress to what is here. Nothing is removed."),
        None if is_certain else el("p.muted", "Check who is who: profiles that are merged cannot be parted."),
        *map(row, matches),
    )
    dialog.add_button("Cancel")
    dialog.add_button("Restore", "yes", style="primary")
    return homes if await dialog.answer() else None


def _report(restore: Restore, total: int) -> None:
    counts = restore.counts
    if counts[Outcome.NO_ROOM]:
        closing = el("p.note.problem", "Keep the file. Delete games to make room, then restore it again.")
    elif counts.total() < total:
        closing = el("p", "Restore it again for the rest.")
    else:
        closing = el("p", "Profiles, settings and progress were merged.")
    Dialog(
        "Backup restored" if restore.is_whole else "Backup partly restored",
        *(
            el("p", f"{label}: {counts[outcome]:,}")
            for outcome, label in _OUTCOMES.items()
            if counts[outcome]
        ),
        closing,
    ).add_button("OK", style="primary")
