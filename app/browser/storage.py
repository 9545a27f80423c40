"""localStorage as a backend for the store."""

import functools

from pyodide.ffi import JsException

from app.browser.dom import Event, listen, window
from app.store.backend import StorageError
from app.store.records import PREFIX, Records


class LocalStorage:
    """Where the browser blocks storage, it reads as empty and every write fails."""

    def __init__(self) -> None:
        try:
            self._storage = window.localStorage or None
        except (JsException, AttributeError):
            self._storage = None

    def get(self, key: str) -> str | None:
        text = self._storage and self._storage.getItem(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        try:
            if self._storage:
                self._storage.setItem(key, text)
                return
        except JsException as error:
            if error.name == "QuotaExceededError":
                raise StorageError("This browser's storage is full.") from None
        raise StorageError("This browser blocks storage for this page.")

    def remove(self, key: str) -> None:
        if self._storage:
            self._storage.removeItem(key)

    def keys(self) -> list[str]:
        return list(window.Object.keys(self._storage).to_py()) if self._storage else []


@functools.cache
def ask_for_persistence() -> None:
    """That the saves are not cleared when the disk fills. Firefox asks the person, so only once."""
    if storage := getattr(window.navigator, "storage", None):  # plain HTTP has none
        storage.persist()


def open_records() -> Records:
    records = Records(LocalStorage())

    def changed(event: Event) -> None:
        if event.key and event.key.startswith(PREFIX):
            records.changed_elsewhere.emit(event.key.removeprefix(PREFIX))

    listen(window, "storage", changed)
    return records
