"""A saved dictionary whose entries merge: between two tabs, and when a backup is restored."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from app.store.envelope import MALFORMED, Record, seal
from app.store.records import Records

T = TypeVar("T")
Stamped = dict[str, tuple[float, Any]]


def stamped_entries(record: Record) -> Stamped:
    return {name: (float(stamp), value) for name, (stamp, value) in record.body().items()}


def fitting(entries: Mapping[str, Any], defaults: object) -> dict[str, Any]:
    """The entries that name a field of `defaults` and have its type."""
    known = vars(defaults)
    return {
        name: value for name, value in entries.items() if name in known and type(value) is type(known[name])
    }


class Document:
    """Values are JSON data. Each entry carries the time it was set, and the later one wins a merge,
    so give each fact an entry of its own. None removes an entry."""

    def __init__(self, records: Records, key: str, now: Callable[[], float]) -> None:
        self.key = key
        self._records = records
        self._now = now
        self._text: str | None = None
        self._entries: Stamped = {}

    def get(self, name: str, default: Any = None) -> Any:
        _, value = self._read().get(name, (0, None))
        return default if value is None else value

    def entries(self) -> dict[str, Any]:
        return {name: value for name, (_, value) in self._read().items() if value is not None}

    def parsed(self, parse: Callable[[str, Any], T]) -> dict[str, T]:
        """The entries as `parse` reads them. One that it cannot read is passed over, and left as it is."""
        found = {}
        for name, value in self.entries().items():
            try:
                found[name] = parse(name, value)
            except MALFORMED:
                continue
        return found

    def set(self, name: str, value: Any) -> None:
        self.update({name: value})

    def update(self, values: Mapping[str, Any]) -> None:
        entries, now = dict(self._read()), round(self._now(), 1)
        for name, value in values.items():
            # A change is never older than what it replaces, even if that came from a clock that runs ahead.
            replaced, _ = entries.get(name, (now, None))
            entries[name] = (now if now >= replaced else round(replaced + 0.1, 1), value)
        self._write(entries)

    def merge(self, other: Stamped) -> None:
        mine = self._read()
        later = {name: entry for name, entry in other.items() if name not in mine or entry[0] > mine[name][0]}
        if later:
            self._write({**mine, **later})

    def _read(self) -> Stamped:
        text = self._records.text(self.key)  # another tab may have written since
        if text != self._text:
            self._text, self._entries = text, self._records.read(self.key, stamped_entries) or {}
        return self._entries

    def _write(self, entries: Stamped) -> None:
        self._text, self._entries = seal({}, entries), entries
        self._records.write(self.key, self._text)
