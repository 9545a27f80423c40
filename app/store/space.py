"""How much of localStorage the saves take, in characters."""

from app.store.records import PREFIX, Records

CAPACITY = 5 * 2**20  # what Chromium and Firefox give a site; no browser can be asked


def size_of(records: Records, key: str) -> int:
    return len(PREFIX + key) + len(records.text(key) or "")


def space_used(records: Records) -> int:
    return sum(size_of(records, key) for key in records.keys(""))
