"""A saved dictionary whose entries merge between tabs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeVar

from app.store.envelope import MALFORMED, Record, seal
from app.store.records import Records

T = TypeVar("T")
Stamped = dict[str, tuple[float, Any]]

DOCUMENT = "doc:"
TAIL = "+"  # after a document's key: the second release kept a large one's latest changes there


class NotLoadedError(RuntimeError):
    """A fault of the caller, who has not awaited `Profile.load`."""


def stamped_entries(record: Record) -> Stamped:
    return {name: (float(stamp), value) for name, (stamp, value) in record.body().items()}


def latest(entries: Stamped, others: Stamped) -> Stamped:
    """Those of `others` that are not out of date."""
    return {name: entry for name, entry in others.items() if entry[0] >= entries.get(name, entry)[0]}


def stamp_after(replaced: float, wanted: float) -> float:
    """A change is never older than what it replaces, even if that came from a clock that runs ahead."""
    return wanted if wanted > replaced else round(replaced + 0.1, 1)


def fitting(entries: Mapping[str, Any], defaults: object) -> dict[str, Any]:
    """The entries that name a field of `defaults` and have its type."""
    known = vars(defaults)
    return {
        name: value for name, value in entries.items() if name in known and type(value) is type(known[name])
    }


class Document:
    """Values are JSON data. Each entry carries the time it was set, and the later one wins,
    so give each fact an entry of its own. None removes an entry.

    Changes go to its record in localStorage. When that has grown, its entries move on to `pages` in the
    database (app/store/pages.py), and from then on the document must be loaded before it is used.
    """

    def __init__(
        self, records: Records, key: str, now: Callable[[], float], has_loaded: Callable[[], bool]
    ) -> None:
        self.key = key
        self.now = now
        self._records = records
        self._has_loaded = has_loaded
        self._texts: tuple[str | None, str | None] | None = None
        self._is_paged = False
        self._entries: Stamped = {}
        self._recent: Stamped = {}
        self._parse: Callable[[str, Any], Any] | None = None
        self._parsed: dict[str, Any] = {}
        self.pages: set[str] = set()  # the keys of those that have been taken in
        self.revision = 0  # it rises with every change but the adding of an entry

    @property
    def is_paged(self) -> bool:
        self._read_record()
        return self._is_paged

    @property
    def is_ready(self) -> bool:
        return not self.is_paged or self._has_loaded()

    def get(self, name: str, default: Any = None) -> Any:
        _, value = self.stamped().get(name, (0, None))
        return default if value is None else value

    def entries(self) -> dict[str, Any]:
        return {name: value for name, (_, value) in self.stamped().items() if value is not None}

    def stamped(self) -> Stamped:
        """Removed entries too. Treat it as read-only."""
        if not self.is_ready:
            raise NotLoadedError(self.key)
        return self._entries

    def parsed(self, parse: Callable[[str, Any], T]) -> dict[str, T]:
        """The entries as `parse` reads them. One that it cannot read is passed over, and left as it is."""
        entries = self.stamped()
        if parse is not self._parse:
            self._parse, self._parsed = parse, {}
            self._parse_into_cache(entries)
        return self._parsed.copy()

    def set(self, name: str, value: Any) -> None:
        self.update({name: value})

    def update(self, values: Mapping[str, Any]) -> None:
        entries, now = self.stamped(), round(self.now(), 1)
        self.merge(
            {
                name: (stamp_after(entries[name][0], now) if name in entries else now, value)
                for name, value in values.items()
            }
        )

    def remove(self, names: Iterable[str]) -> Callable[[], None]:
        """Gives the function that brings those entries back."""
        gone = {name: value for name in names if (value := self.get(name)) is not None}
        self.update(dict.fromkeys(gone))
        return lambda: self.update(gone)

    def merge(self, others: Stamped) -> None:
        self._read_record()
        if changes := self._take(others):
            self._recent.update(changes)
            self._write_record()

    # For app/store/pages.py

    def recent(self) -> Stamped:
        self._read_record()
        return dict(self._recent)

    def take_pages(self, keys: Collection[str], entries: Stamped, *, are_all: bool = False) -> None:
        """The database holds these entries, so the record need not."""
        self._read_record()
        if are_all:
            self.pages, self._texts = set(), self._texts if keys else None
            self._begin_with({**entries, **latest(entries, self._recent)})
        else:
            self._take(entries)
        self.pages.update(keys)
        left = {
            name: entry
            for name, entry in self._recent.items()
            if entry == self._entries[name] != entries.get(name)
        }
        if len(left) < len(self._recent) or (keys and not self._is_paged):
            self._recent, self._is_paged = left, True
            self._write_record()

    def _take(self, others: Stamped) -> Stamped:
        entries = self._entries
        changes = {name: each for name, each in latest(entries, others).items() if each != entries.get(name)}
        self.revision += not entries.keys().isdisjoint(changes)
        entries.update(changes)
        self._parse_into_cache(changes)
        return changes

    def _begin_with(self, entries: Stamped) -> None:
        self._entries, self._parse = entries, None
        self.revision += 1

    def _parse_into_cache(self, entries: Stamped) -> None:
        if self._parse is None:
            return
        for name, (_, value) in entries.items():
            try:
                if value is None:
                    raise LookupError
                self._parsed[name] = self._parse(name, value)
            except MALFORMED:
                self._parsed.pop(name, None)

    def _read_record(self) -> None:
        texts = self._records.text(self.key), self._records.text(self.key + TAIL)
        if texts == self._texts:  # or else another tab has written since
            return
        head, body = self._records.read(self.key, lambda each: (each.head, stamped_entries(each))) or ({}, {})
        tail = self._records.read(self.key + TAIL, stamped_entries) or {}
        self._texts, self._recent = texts, body | latest(body, tail)
        self._is_paged = bool(head.get("paged") or self.pages)
        if self._is_paged:
            self._take(self._recent)
        else:
            self._begin_with(dict(self._recent))

    def _write_record(self) -> None:
        text, tail = (
            seal({"paged": True} if self._is_paged else {}, self._recent),
            self._texts and self._texts[1],
        )
        self._texts = text, tail
        self._records.write(self.key, text)
        if tail is not None and self.key not in self._records.unsaved:
            self._texts = self._texts[0], None
            self._records.remove(self.key + TAIL)
