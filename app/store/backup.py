"""Everything in one file, and a restore that merges."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.store.document import stamped_entries
from app.store.envelope import MALFORMED, NewerRecordError, unseal
from app.store.merging import Outcome, merge_game
from app.store.profiles import FIRST_PROFILE, FIRST_PROFILE_NAME, Store
from app.store.records import DAMAGED

__all__ = ["Backup", "BackupError", "Outcome", "looks_like_backup", "make_backup", "read_backup", "restore"]

_FORMAT = "kibitz-backup"
_VERSION = 1
_PROFILES = "doc:profiles"
_DEVICE = "doc:device"  # what was last open here means nothing on another device
_GAME_KEY = re.compile(r"game:([^:]+):(.+)")


class BackupError(ValueError):
    """The file cannot be restored. The message is a sentence for the user."""


@dataclass(frozen=True)
class Backup:
    records: dict[str, str]


def make_backup(store: Store) -> str:
    """Every record as it is: those not yet written, those set aside, and a newer version's too."""
    records = {key: store.records.text(key) for key in store.records.keys() if key != _DEVICE}  # noqa: SIM118
    backup = {"format": _FORMAT, "version": _VERSION, "made": round(store.now()), "records": records}
    return json.dumps(backup, indent=0) + "\n"


def looks_like_backup(data: bytes) -> bool:
    return f'"{_FORMAT}"'.encode() in data[:200].replace(b"\0", b"")


def read_backup(data: bytes | str) -> Backup:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        content = None
    match content:
        case {"format": "kibitz-backup", "version": int(version)} if version > _VERSION:
            raise BackupError("This backup comes from a newer version of Kibitz. Restore it there.")
        case {"format": "kibitz-backup", "version": 1, "records": dict(records)}:
            return Backup({key: str(text) for key, text in records.items()})
    if looks_like_backup(data.encode(errors="replace") if isinstance(data, str) else data):
        raise BackupError("This backup is cut short or damaged, so nothing was restored.")
    raise BackupError("This is not a Kibitz backup. Backups have names like kibitz-backup-2025-01-31.json.")


def restore(store: Store, backup: Backup) -> Iterator[Outcome]:
    """Merge a backup, one record a step. Nothing here is removed, and a second restore changes nothing."""
    _restore_profiles(store, backup)
    for key, text in backup.records.items():
        try:
            outcome = _restore_record(store, key, text)
        except NewerRecordError:
            outcome = Outcome.NEWER
        except MALFORMED:
            outcome = Outcome.DAMAGED
        yield outcome


def _restore_profiles(store: Store, backup: Backup) -> None:
    """Unlike other documents, this one never takes over a deletion, and undoes one made here."""
    try:
        entries = stamped_entries(unseal(backup.records[_PROFILES]))
    except (NewerRecordError, ValueError, LookupError, TypeError):
        entries = {}
    theirs = {id: str(name) for id, (_, name) in entries.items() if name is not None}
    for game in filter(None, map(_GAME_KEY.fullmatch, backup.records)):
        theirs.setdefault(game[1], FIRST_PROFILE_NAME)
    ours = store.profile_names()
    names = {**(theirs or {FIRST_PROFILE: FIRST_PROFILE_NAME}), **ours}
    if ours.get(FIRST_PROFILE) == FIRST_PROFILE_NAME:
        names[FIRST_PROFILE] = theirs.get(FIRST_PROFILE, FIRST_PROFILE_NAME)
    if names != ours:
        store.document("profiles").update(names)


def _restore_record(store: Store, key: str, text: str) -> Outcome:
    if key.startswith(DAMAGED):
        if store.records.text(key) is None:
            store.records.write(key, text)
        return Outcome.MERGED
    record = unseal(text)
    if _GAME_KEY.fullmatch(key):
        outcome = merge_game(store.records, key, record)
        if outcome is Outcome.GAME_UPDATED:
            store.records.changed_elsewhere.emit(key)
        return outcome
    if not key.startswith("doc:"):
        raise NewerRecordError
    if key not in (_PROFILES, _DEVICE):
        store.document(key.removeprefix("doc:")).merge(stamped_entries(record))
        store.records.changed_elsewhere.emit(key)
    return Outcome.MERGED
