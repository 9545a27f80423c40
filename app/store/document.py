"""A saved dictionary whose entries merge: between two tabs, and when a backup is restored."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from app.store.envelope import MALFORMED, Record, seal
from app.store.records import Records

T = TypeVar("T")
Stamped = dict[str, tuple[float, Any]]

TAIL = "+"  # after a document's key
_LARGE, _LONGEST_TAIL = 200, 50  # entries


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
    so give each fact an entry of its own. None removes an entry.

    The latest changes to a large one go to a small second record, its tail, so that they cost no more.
    """

    def __init__(self, records: Records, key: str, now: Callable[[], float]) -> None:
        self.key = key
        self._records = records
        self._now = now
        self._texts: tuple[str | None, str | None] = None, None
        self._entries: Stamped = {}
        self._tail: Stamped = {}
        self._parse: Callable[[str, Any], Any] | None = None
        self._parsed: dict[str, Any] = {}
        self.revision = 0  # it rises with every change but the adding of an entry

    def get(self, name: str, default: Any = None) -> Any:
        _, value = self._read().get(name, (0, None))
        return default if value is None else value

    def entries(self) -> dict[str, Any]:
        return {name: value for name, (_, value) in self._read().items() if value is not None}

    def parsed(self, parse: Callable[[str, Any], T]) -> dict[str, T]:
        """The entries as `parse` reads them. One that it cannot read is passed over, and left as it is."""
        entries = self._read()
        if parse is not self._parse:
            self._parse, self._parsed = parse, {}
            self._parse_into_cache(entries)
        return self._parsed.copy()

    def _parse_into_cache(self, entries: Stamped) -> None:
        for name, (_, value) in entries.items():
            try:
                if value is None or self._parse is None:
                    raise LookupError
                self._parsed[name] = self._parse(name, value)
            except MALFORMED:
                self._parsed.pop(name, None)

    def set(self, name: str, value: Any) -> None:
        self.update({name: value})

    def update(self, values: Mapping[str, Any]) -> None:
        entries, now, changes = self._read(), round(self._now(), 1), {}
        for name, value in values.items():
            # A change is never older than what it replaces, even if that came from a clock that runs ahead.
            replaced, _ = entries.get(name, (now, None))
            changes[name] = (now if now >= replaced else round(replaced + 0.1, 1), value)
        self._write(changes)

    def merge(self, other: Stamped) -> None:
        mine = self._read()
        later = {name: entry for name, entry in other.items() if name not in mine or entry[0] > mine[name][0]}
        if later:
            self._write(later)

    def _stored_texts(self) -> tuple[str | None, str | None]:
        return self._records.text(self.key), self._records.text(self.key + TAIL)

    def _read(self) -> Stamped:
        if (texts := self._stored_texts()) != self._texts:  # another tab may have written since
            body = self._records.read(self.key, stamped_entries) or {}
            tail = self._records.read(self.key + TAIL, stamped_entries) or {}
            self._tail = {name: entry for name, entry in tail.items() if entry[0] >= body.get(name, entry)[0]}
            self._texts, self._entries, self._parse = texts, body | self._tail, None
            self.revision += 1
        return self._entries

    def _write(self, changes: Stamped) -> None:
        self.revision += any(name in self._entries for name in changes)
        self._entries.update(changes)
        self._tail.update(changes)
        self._parse_into_cache(changes)
        body, tail = self._texts
        if len(self._entries) > _LARGE and len(self._tail) <= _LONGEST_TAIL:
            self._texts = body, (tail := seal({}, self._tail))
            self._records.write(self.key + TAIL, tail)
            self._records.changed.emit(self.key)
            return
        self._texts, self._tail = ((body := seal({}, self._entries)), tail), {}
        self._records.write(self.key, body)
        if tail is not None and self.key not in self._records.unsaved:
            self._texts = self._texts[0], None
            self._records.remove(self.key + TAIL)
