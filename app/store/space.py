"""How much of localStorage the saves take, in characters."""

from app.store.records import PREFIX, Records

CAPACITY = 5 * 2**20  # what Chromium and Firefox give a site; no browser can be asked
ROOM_FOR_PLAY = 400_000


def space_used(records: Records) -> int:
    return sum(len(PREFIX + key) + size for key, size in records.sizes().items())


def has_room(records: Records, more: int = 0) -> bool:
    """Whether work other than play may store so much more."""
    return not records.unsaved and space_used(records) + more <= CAPACITY - ROOM_FOR_PLAY
