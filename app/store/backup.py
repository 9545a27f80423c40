"""Everything in one file, and reading that file within limits. See app/store/restoring.py for the rest."""

import json
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from app.core.shallow_json import DEEPEST, TooDeepError, check_depth, load_json
from app.store.archive import COLLECTION, GAME, IMPORTED_PUZZLES, PAGE
from app.store.document import stamped_entries
from app.store.envelope import MALFORMED, NewerRecordError, OversizedRecordError, unseal
from app.store.profile_matching import IDENTITIES, Visitor, identify_first_profile
from app.store.profiles import FIRST_PROFILE, FIRST_PROFILE_NAME, Store

LARGEST_BACKUP = 256 * 2**20
# What the records of a file may unpack to. Real ones reach five times their size.
_LEAST_ALLOWANCE, _ALLOWED_FACTOR = 32 * 2**20, 20
_MOST_PROFILES = 100
_AT_ONCE, _ALL_AT_ONCE = 200, 2**30  # records. Pages are read in one go, as a tab may be rewriting them.

_FORMAT = "kibitz-backup"
_VERSION = 3
_TOO_DEEP = f"This backup holds data nested deeper than the limit of {DEEPEST} levels."
_DEVICE = "doc:device"  # what was last open here means nothing on another device


class BackupError(ValueError):
    """The file cannot be restored. The message is a sentence for the user."""


@dataclass(frozen=True)
class Backup:
    records: dict[str, str]
    made: float | None = None

    def visitors(self) -> list[Visitor]:
        """Its profiles, and any that only their games tell of."""
        games = defaultdict(list)
        for key in self.records:
            if key.startswith(GAME) and key.count(":") > 1:
                games[key.split(":")[1]].append(key.split(":", 2)[2])
        listed = {id: str(name) for id, name in self._document("profiles").items()}
        names = listed | {
            id: FIRST_PROFILE_NAME
            for id in (games if listed else [FIRST_PROFILE, *games])
            if id not in listed
        }
        marks = self._document(IDENTITIES)

        def identities(id: str) -> tuple[str, ...]:
            own = [] if id == FIRST_PROFILE else [id]
            return (*own, *(mark for mark, home in marks.items() if home == id and mark.isalnum()))

        return [
            Visitor(id, name, tuple(games[id]), identities(id)) for id, name in names.items() if id.isalnum()
        ]

    def _document(self, name: str) -> dict[str, Any]:
        try:
            entries = stamped_entries(unseal(self.records[f"doc:{name}"]))
        except (NewerRecordError, *MALFORMED):
            return {}
        return {name: value for name, (_, value) in entries.items() if value is not None}


async def backup_parts(store: Store) -> AsyncIterator[str]:
    """The file in pieces. It has every record as it is: those not yet written, those set aside, and a
    newer version's too. If `store.archive.failures` rises meanwhile, it lacks what the database holds."""
    identify_first_profile(store)
    records, written = store.records, {_DEVICE}

    def lines(texts: Mapping[str, str | None]) -> str:
        new = {key: text for key, text in texts.items() if key not in written}
        written.update(new)
        return "".join(f",\n{json.dumps(key)}: {json.dumps(text)}" for key, text in new.items())

    def at_hand() -> str:
        return lines({key: records.text(key) for key in records.keys()})  # noqa: SIM118

    yield f'{{"format": "{_FORMAT}", "version": {_VERSION}, "made": {round(store.now())}, "records": {{'
    # localStorage is read before and after the database, so that what moves meanwhile is not missed.
    yield at_hand().removeprefix(",")
    for prefix in (PAGE, IMPORTED_PUZZLES, GAME, COLLECTION):
        async for page in store.archive.pages(prefix, _ALL_AT_ONCE if prefix == PAGE else _AT_ONCE):
            yield lines(page)
    yield at_hand() + "\n}}\n"


async def make_backup(store: Store) -> str:
    return "".join([part async for part in backup_parts(store)])


def looks_like_backup(data: bytes) -> bool:
    return f'"{_FORMAT}"'.encode() in data[:200].replace(b"\0", b"")


def read_backup(data: bytes | str) -> Backup:
    """Its records are still unread: run `check_limits` before anything else."""
    try:
        content = load_json(data)
    except TooDeepError:
        raise BackupError(_TOO_DEEP) from None
    except ValueError:
        content = None
    match content:
        case {"format": "kibitz-backup", "version": int(version)} if version > _VERSION:
            raise BackupError("This backup comes from a newer version of Kibitz. Restore it there.")
        case {"format": "kibitz-backup", "version": 1 | 2 | 3, "records": dict(records)}:
            made = content.get("made")
            texts = {key: text if isinstance(text, str) else "" for key, text in records.items()}
            return Backup(texts, made if isinstance(made, int | float) and 0 < made < 2**35 else None)
    if looks_like_backup(data.encode(errors="replace") if isinstance(data, str) else data):
        raise BackupError("This backup is cut short or damaged, so nothing was restored.")
    raise BackupError("This is not a Kibitz backup. Backups have names like kibitz-backup-2025-01-31.json.")


def check_limits(backup: Backup) -> Iterator[None]:
    """One record a step. Raises `BackupError` for what no Kibitz would have written."""
    allowance = left = max(_LEAST_ALLOWANCE, _ALLOWED_FACTOR * sum(map(len, backup.records.values())))
    too_large = BackupError(f"This backup unpacks to more than its limit of {allowance // 2**20} MB.")
    for text in backup.records.values():
        try:
            left -= len(data := unseal(text).unpacked())
            check_depth(data)
        except OversizedRecordError:
            raise too_large from None
        except TooDeepError:
            raise BackupError(_TOO_DEEP) from None
        except (NewerRecordError, *MALFORMED):
            pass  # it costs only itself
        if left < 0:
            raise too_large
        yield
    if len(backup.visitors()) > _MOST_PROFILES:
        raise BackupError(f"This backup holds more than the limit of {_MOST_PROFILES} profiles.")
