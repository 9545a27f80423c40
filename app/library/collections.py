"""Named lists of a profile's games: an imported file, a study, a course. A game may be in several."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from app.core.signals import Signal
from app.store.archive import COLLECTION
from app.store.envelope import Record, seal
from app.store.profiles import Store

_LONGEST_NAME = 100


@dataclass(frozen=True)
class Collection:
    """`games` holds ids in order. Those of deleted games stay, so that Undo puts a chapter back in place."""

    id: str
    name: str
    games: tuple[str, ...] = ()


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:_LONGEST_NAME]


def _decode(id: str, record: Record) -> Collection:
    return Collection(id, str(record.head["name"]), tuple(map(str, record.body()["games"])))


class Collections:
    def __init__(self, store: Store, profile_id: str) -> None:
        self._store = store
        self._prefix = f"{COLLECTION}{profile_id}:"
        self._editing = asyncio.Lock()
        self.changed: Signal[[]] = Signal()

    async def all(self) -> list[Collection]:
        """By name."""
        keys = await self._store.archive.keys(self._prefix)
        found = [await self.get(key.removeprefix(self._prefix)) for key in keys]
        return sorted(filter(None, found), key=lambda collection: collection.name.casefold())

    async def get(self, id: str) -> Collection | None:
        return await self._store.archive.read(self._prefix + id, partial(_decode, id))

    async def create(self, name: str, games: Iterable[str] = ()) -> Collection:
        collection = Collection(self._store.new_id(), name, tuple(dict.fromkeys(games)))
        return self._write(collection, None)

    async def append(self, id: str, games: Iterable[str]) -> None:
        """A game that is in it keeps its place."""
        await self._edit(id, lambda old: replace(old, games=tuple(dict.fromkeys([*old.games, *games]))))

    async def rename(self, id: str, name: str) -> None:
        await self._edit(id, partial(replace, name=name))

    async def remove(self, id: str) -> None:
        """Its games stay in the library."""
        await self._store.archive.remove([self._prefix + id])
        self.changed.emit()

    async def _edit(self, id: str, change: Callable[[Collection], Collection]) -> None:
        archive, key = self._store.archive, self._prefix + id
        async with self._editing:
            text = await archive.text(key)
            if old := await archive.decoded(key, text, partial(_decode, id)):
                self._write(change(old), text)

    def _write(self, collection: Collection, base: str | None) -> Collection:
        key, name = self._prefix + collection.id, tidy_name(collection.name)
        head = {"name": name, "saved": round(self._store.now(), 1)}
        self._store.records.write(key, seal(head, {"games": collection.games}))
        self._store.archive.move_soon(key, base)
        self.changed.emit()
        return replace(collection, name=name)
