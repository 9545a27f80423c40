"""What the store needs from localStorage and IndexedDB."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Protocol

from app.core.signals import Signal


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


class DiskError(Exception):
    """A file cannot be used. The message is a sentence for the user."""


class Database(Protocol):
    """What the store needs from IndexedDB: texts by key. Every method raises `DatabaseError`."""

    changed_elsewhere: Signal[[list[str]]]  # with the keys that another tab wrote

    async def get(self, keys: Sequence[str]) -> dict[str, str]:
        """Those that are there."""

    async def scan(self, prefix: str, *, after: str = "", limit: int | None = None) -> dict[str, str]:
        """The texts whose keys have this prefix and come after `after`, in the order of their keys."""

    async def keys(self, prefix: str) -> list[str]: ...

    async def write(self, changes: Mapping[str, str | None]) -> None:
        """All of them, or none. None removes a key."""


class MemoryDatabase:
    """A database for tests and tools. `beside` makes it another tab's view of the same one."""

    def __init__(self, beside: "MemoryDatabase | None" = None) -> None:
        self.items: dict[str, str] = beside.items if beside else {}
        self._views: list[MemoryDatabase] = beside._views if beside else []
        self._views.append(self)
        self.changed_elsewhere: Signal[[list[str]]] = Signal()
        self.failure = ""  # if set, what every call raises

    async def get(self, keys: Sequence[str]) -> dict[str, str]:
        await self._turn()
        return {key: self.items[key] for key in keys if key in self.items}

    async def scan(self, prefix: str, *, after: str = "", limit: int | None = None) -> dict[str, str]:
        keys = [key for key in await self.keys(prefix) if key > after]
        return {key: self.items[key] for key in keys[:limit]}

    async def keys(self, prefix: str) -> list[str]:
        await self._turn()
        return sorted(key for key in self.items if key.startswith(prefix))

    async def write(self, changes: Mapping[str, str | None]) -> None:
        await self._turn()
        for key, text in changes.items():
            if text is None:
                self.items.pop(key, None)
            else:
                self.items[key] = text
        for view in self._views:
            if view is not self:
                asyncio.get_running_loop().call_soon(view.changed_elsewhere.emit, list(changes))

    async def _turn(self) -> None:
        await asyncio.sleep(0)
        if self.failure:
            raise DatabaseError(self.failure)
