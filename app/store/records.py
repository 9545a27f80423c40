"""Records in a backend, kept so that nothing is lost.

A damaged record is set aside. A newer version's record is left alone. What cannot be written stays in
memory, where it is still read, listed and backed up, and is written once there is room.
"""

import zlib
from collections.abc import Callable
from typing import TypeVar

from app.core.signals import Signal
from app.store.backend import Backend, StorageError
from app.store.envelope import MALFORMED, NewerRecordError, Record, unseal

T = TypeVar("T")

# Chromium shares one localStorage among all local files.
PREFIX = "kibitz:"
DAMAGED = "damaged:"

_NEWER = "Some saves come from a newer version of Kibitz. They are left as they are; open them there."
_SET_ASIDE = "A damaged save was set aside. Everything else is intact."
_NO_ROOM_ASIDE = "A save is damaged, and there is no room to set it aside. A backup can repair it."
_NOT_SAVED = "Play goes on, but new changes last only while this page is open."


class Records:
    """Keys are given without the prefix."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._untouchable: set[str] = set()
        self._damaged_in_place: set[str] = set()
        self._sizes: dict[str, int] | None = None
        self._unmeasured: set[str] = set()
        self.unsaved: dict[str, str] = {}
        self._stored_then: dict[str, str | None] = {}  # what each unsaved record was meant to replace
        self.problems: list[str] = []
        self.problem_found: Signal[[str]] = Signal()  # once for each sentence in `problems`
        self.changed: Signal[[str]] = Signal()  # with each key that is written or removed, in any tab
        self.changed_elsewhere: Signal[[str]] = Signal()  # with the key that another tab wrote
        self.changed_elsewhere.connect(self.changed.emit)
        self.changed.connect(self._unmeasured.add)
        self.unsaved_changed: Signal[[]] = Signal()  # a record may have joined or left `unsaved`
        # With the key and text of an unsaved record that gave way to another tab's, and must be merged in.
        self.overtaken: Signal[[str, str]] = Signal()

    def keys(self, prefix: str = "") -> list[str]:
        stored = (key.removeprefix(PREFIX) for key in self._backend.keys() if key.startswith(PREFIX))  # noqa: SIM118
        return sorted(key for key in {*stored, *self.unsaved} if key.startswith(prefix))

    def sizes(self) -> dict[str, int]:
        """The length of each record. Each is measured once, and again when it changes."""
        if self._sizes is None:
            self._sizes = {}
            self._unmeasured.update(self.keys())
        while self._unmeasured:
            key = self._unmeasured.pop()
            self._sizes.pop(key, None)
            if (text := self.text(key)) is not None:
                self._sizes[key] = len(text)
        return self._sizes

    def text(self, key: str) -> str | None:
        return self.unsaved.get(key) or self._backend.get(PREFIX + key)

    def read(self, key: str, decode: Callable[[Record], T]) -> T | None:
        """The decoded record; None if there is none to use. A record that `decode` chokes on is damaged."""
        text = self.text(key)
        if text is None:
            return None
        try:
            return decode(unseal(text))
        except NewerRecordError:
            self._untouchable.add(key)
            self.report_newer()
        except MALFORMED:
            self._set_aside(key, text)
        return None

    def write(self, key: str, text: str) -> None:
        """Store a sealed record. This never raises: a failure goes to `problem_found`."""
        self.read(key, lambda record: record)  # what is there may be damaged or newer
        self.unsaved[key] = text
        if key in self._untouchable:
            self.report(f"An unreadable save is in the way. {_NOT_SAVED}")
            self.unsaved_changed.emit()
        elif self._flush(key):
            self._flush_all()
        self.changed.emit(key)

    def remove(self, key: str) -> None:
        self.release(key)
        self.changed.emit(key)

    def release(self, key: str) -> None:
        """Remove a record that lives on elsewhere, so that nothing has changed for its readers."""
        self._forget(key)
        if key not in self._untouchable:
            self._backend.remove(PREFIX + key)
        self._unmeasured.add(key)
        self._flush_all()

    def give_up_damaged(self, key: str) -> bool:
        """A sound copy has come. Says whether it takes the place of one that could not be set aside."""
        self.read(key, Record.body)
        if key not in self._damaged_in_place:
            return False
        self._damaged_in_place.remove(key)
        self._untouchable.remove(key)
        self._backend.remove(PREFIX + key)
        self._flush_all()
        self.changed.emit(key)
        return True

    def _flush_all(self) -> None:
        """The smallest first, so that one large record does not keep the others out."""
        for key in sorted(self.unsaved.keys() - self._untouchable, key=lambda key: len(self.unsaved[key])):
            if key in self.unsaved and not self._flush(key):  # a merge may have written it meanwhile
                return

    def _flush(self, key: str) -> bool:
        """Try to store one unsaved record. False if there is no room."""
        text = self.unsaved[key]
        if key in self._stored_then and self._backend.get(PREFIX + key) not in (None, self._stored_then[key]):
            self._forget(key)
            self.overtaken.emit(key, text)
            return key not in self.unsaved
        try:
            self._backend.set(PREFIX + key, text)
        except StorageError as error:
            self._stored_then[key] = self._backend.get(PREFIX + key)
            self.report(f"{error} {_NOT_SAVED}")
            self.unsaved_changed.emit()
            return False
        self._forget(key)
        return True

    def _forget(self, key: str) -> None:
        self.unsaved.pop(key, None)
        if self._stored_then.pop(key, False) is not False:
            self.unsaved_changed.emit()

    def _set_aside(self, key: str, text: str) -> None:
        if self.keep_damaged(key, text):
            self._forget(key)
            self._backend.remove(PREFIX + key)
            self._unmeasured.add(key)
        else:
            self._untouchable.add(key)
            self._damaged_in_place.add(key)

    def keep_damaged(self, key: str, text: str) -> bool:
        """Keep a copy of a damaged text, if there is room."""
        aside = f"{DAMAGED}{key}:{zlib.crc32(text.encode(errors='replace')):08x}"
        try:
            self._backend.set(PREFIX + aside, text)
        except StorageError:
            self.report(_NO_ROOM_ASIDE)
            return False
        self._unmeasured.add(aside)
        self.report(_SET_ASIDE)
        return True

    def report_newer(self) -> None:
        self.report(_NEWER)

    def report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)
            self.problem_found.emit(problem)
