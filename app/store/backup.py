"""Everything in one file, a restore that merges, and when to suggest a backup."""

import enum
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from app.store.document import stamped_entries
from app.store.envelope import NewerRecordError, Record, seal, unseal
from app.store.game_record import decode_summary
from app.store.profiles import FIRST_PROFILE, FIRST_PROFILE_NAME, Store
from app.store.records import DAMAGED

_FORMAT = "kibitz-backup"
_VERSION = 1
_PROFILES = "doc:profiles"
_DEVICE = "doc:device"  # what was last open here means nothing on another device
_GAME_KEY = re.compile(r"game:([^:]+):(.+)")

_DAY = 24 * 3600
_GAMES_WORTH_A_REMINDER = 10


class BackupError(ValueError):
    """The file cannot be restored. The message is a sentence for the user."""


class Outcome(enum.Enum):
    """What a restore did with one record."""

    GAME_ADDED = enum.auto()
    GAME_UPDATED = enum.auto()
    GAME_KNOWN = enum.auto()
    MERGED = enum.auto()
    DAMAGED = enum.auto()
    NEWER = enum.auto()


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
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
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
        return _restore_game(store, key, record)
    if not key.startswith("doc:"):
        raise NewerRecordError
    if key not in (_PROFILES, _DEVICE):
        store.document(key.removeprefix("doc:")).merge(stamped_entries(record))
        store.records.changed_elsewhere.emit(key)
    return Outcome.MERGED


def _restore_game(store: Store, key: str, theirs: Record) -> Outcome:
    decode_summary(key, theirs)  # raises if it is damaged
    ours = store.records.read(key, _checked)
    if ours is None and store.records.text(key) is None:
        store.records.write(key, seal(theirs.head, theirs.body()))
        return Outcome.GAME_ADDED
    if ours == theirs:
        return Outcome.GAME_KNOWN
    merged = _merge_games(ours, theirs) if ours else None
    if merged is None:
        # They have parted ways, so both are kept. The new key follows from the content, to be found again.
        return _restore_game(store, f"{key}-{zlib.crc32(theirs.packed_body.encode()):08x}", theirs)
    if ours and (merged.head, merged.body()) == (ours.head, ours.body()):
        return Outcome.GAME_KNOWN
    store.records.write(key, seal(merged.head, merged.body()))
    store.records.changed_elsewhere.emit(key)
    return Outcome.GAME_UPDATED


def _checked(record: Record) -> Record:
    decode_summary("", record)
    record.body()
    return record


def _merge_games(ours: Record, theirs: Record) -> Record | None:
    """The later of two versions of a game, if it holds all that the earlier one does."""
    earlier, later = sorted((theirs, ours), key=lambda record: float(record.head.get("saved", 0)))
    old, new = earlier.body(), later.body()
    old_moves, new_moves = old.get("moves", "").split(), new.get("moves", "").split()
    if new_moves[: len(old_moves)] != old_moves or earlier.head.get("result") not in (
        None,
        later.head.get("result"),
    ):
        return None
    if old_moves != new_moves or "extras" not in old:
        return later
    extras = {**old["extras"], **new.get("extras", {})}  # say, a review made on the other device
    return unseal(seal({**later.head, "extras": sorted(extras)}, {**new, "extras": extras}))


def last_backup(store: Store) -> float | None:
    time = store.document("device").get("backed_up")
    return float(time) if isinstance(time, int | float) else None


def note_backup(store: Store) -> None:
    store.document("device").update({"backed_up": store.now(), "games_backed_up": _game_count(store)})


def postpone_reminder(store: Store) -> None:
    store.document("device").set("reminded", store.now())


def is_reminder_due(store: Store) -> bool:
    """After ten new games, or a month with any; and at most once a week."""
    device, backed_up = store.document("device"), last_backup(store)
    new_games = _game_count(store) - int(device.get("games_backed_up", 0))
    if store.now() - max(backed_up or 0, float(device.get("reminded", 0))) < 7 * _DAY:
        return False
    is_old = backed_up is not None and store.now() - backed_up > 30 * _DAY
    return new_games >= (1 if is_old else _GAMES_WORTH_A_REMINDER)


def _game_count(store: Store) -> int:
    return len(store.records.keys("game:"))
