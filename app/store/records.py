"""Records in a backend, kept so that nothing is lost.

A damaged record is set aside. A newer version's record is left alone. What cannot be written stays in
memory, where it is still read, listed and backed up, and is written once there is room.
"""

import zlib
from collections.abc import Callable
from typing import TypeVar

from app.events import Signal
from app.store.backend import Backend, StorageError
from app.store.envelope import NewerRecordError, Record, unseal

T = TypeVar("T")

# Chromium shares one localStorage among all local files.
PREFIX = "kibitz:"
DAMAGED = "damaged:"

_NEWER = "Some saves come from a newer version of Kibitz. They are left as they are; open them there."
_SET_ASIDE = "A damaged save was set aside. Everything else is intact."
_NOT_SAVED = "Play goes on, but new changes last only while this page is open."


class Records:
    """Keys are given without the prefix."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._untouchable: set[str] = set()
        self.unsaved: dict[str, str] = {}
        self.problems: list[str] = []
        self.problem_found: Signal[[str]] = Signal()  # once for each sentence in `problems`
        self.changed_elsewhere: Signal[[str]] = Signal()  # with the key that another tab wrote

    def keys(self, prefix: str = "") -> list[str]:
        stored = (key.removeprefix(PREFIX) for key in self._backend.keys() if key.startswith(PREFIX))  # noqa: SIM118
        return sorted(key for key in {*stored, *self.unsaved} if key.startswith(prefix))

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
            self._report(_NEWER)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            self._set_aside(key, text)
        return None

    def write(self, key: str, text: str) -> None:
        """Store a sealed record. This never raises: a failure goes to `problem_found`."""
        self.read(key, lambda record: record)  # what is there may be damaged or newer
        self.unsaved[key] = text
        if key in self._untouchable:
            self._report(f"An unreadable save is in the way. {_NOT_SAVED}")
        self._flush(key)

    def remove(self, key: str) -> None:
        self.unsaved.pop(key, None)
        if key not in self._untouchable:
            self._backend.remove(PREFIX + key)
        self._flush(*self.unsaved)

    def _flush(self, *keys: str) -> None:
        for key in keys:
            if key in self._untouchable:
                continue
            try:
                self._backend.set(PREFIX + key, self.unsaved[key])
            except StorageError as error:
                self._report(f"{error} {_NOT_SAVED}")
                return
            del self.unsaved[key]

    def _set_aside(self, key: str, text: str) -> None:
        try:
            self._backend.set(f"{PREFIX}{DAMAGED}{key}:{zlib.crc32(text.encode(errors='replace')):08x}", text)
        except StorageError:
            self._untouchable.add(key)
        else:
            self.unsaved.pop(key, None)
            self._backend.remove(PREFIX + key)
        self._report(_SET_ASIDE)

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)
            self.problem_found.emit(problem)
