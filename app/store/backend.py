"""What the store needs from localStorage."""

from typing import Protocol


class StorageError(Exception):
    """Storage is full or blocked. The message is a sentence for the user."""


class Backend(Protocol):
    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None:
        """Raises StorageError, leaving the old value in place."""

    def remove(self, key: str) -> None: ...

    def keys(self) -> list[str]: ...


class MemoryBackend:
    """A backend for tests and tools, with an optional limit in characters."""

    def __init__(self, items: dict[str, str] | None = None, *, limit: int | None = None) -> None:
        self.items = {} if items is None else items
        self.limit = limit

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, text: str) -> None:
        if self.limit is not None:
            size = sum(len(name) + len(value) for name, value in {**self.items, key: text}.items())
            if size > self.limit:
                raise StorageError("This browser's storage is full.")
        self.items[key] = text

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def keys(self) -> list[str]:
        return list(self.items)


class DatabaseError(Exception):
    """The message is a sentence for the user."""


class Texts(Protocol):
    """Where texts too large for a `Backend` are kept. Both methods raise `DatabaseError`."""

    async def load_text(self, key: str) -> str:
        """Empty if there is none."""

    async def save_text(self, key: str, text: str) -> None: ...
