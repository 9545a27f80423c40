"""Two versions of a game meet: in a restore, or after two tabs have gone their own ways."""

import enum
import zlib

from app.store.envelope import Record, seal
from app.store.game_record import decode_summary, with_extras
from app.store.records import Records


class Outcome(enum.Enum):
    """What became of one record that was brought in."""

    GAME_ADDED = enum.auto()
    GAME_UPDATED = enum.auto()
    GAME_KNOWN = enum.auto()
    MERGED = enum.auto()
    DAMAGED = enum.auto()
    NEWER = enum.auto()


def merge_game(records: Records, key: str, theirs: Record) -> Outcome:
    """Bring a game in, losing neither it nor the one under `key`. Raises one of `MALFORMED` if damaged."""
    ours = records.read(key, _checked)
    if ours == _checked(theirs):
        return Outcome.GAME_KNOWN
    if records.text(key) is None:
        records.write(key, seal(theirs.head, theirs.body()))
        return Outcome.GAME_ADDED
    merged = _combined(ours, theirs) if ours else None
    if ours is None or merged is None:
        # They have parted ways, so both are kept. The new key follows from the content, to be found again.
        return merge_game(records, f"{key}-{zlib.crc32(theirs.packed_body.encode()):08x}", theirs)
    if (merged.head, merged.body()) == (ours.head, ours.body()):
        return Outcome.GAME_KNOWN
    records.write(key, seal(merged.head, merged.body()))
    return Outcome.GAME_UPDATED


def _checked(record: Record) -> Record:
    decode_summary("", record)
    record.body()
    return record


def _combined(ours: Record, theirs: Record) -> Record | None:
    """The later of two versions of a game, if it holds all that the earlier one does."""
    earlier, later = sorted((theirs, ours), key=lambda record: float(record.head.get("saved", 0)))
    old, new = earlier.body(), later.body()
    old_moves, new_moves = old.get("moves", "").split(), new.get("moves", "").split()
    keeps_result = earlier.head.get("result") in (None, later.head.get("result"))
    if new_moves[: len(old_moves)] != old_moves or not keeps_result:
        return None
    if old_moves != new_moves or "extras" not in old:
        return later
    return with_extras(later, {**old["extras"], **new.get("extras", {})})  # say, a review from elsewhere
