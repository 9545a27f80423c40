"""One profile's games, as the rest of the app sees them."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from app.core import tasks
from app.core.signals import Signal
from app.game.game import Game, Origin
from app.library.collections import Collections
from app.library.identity import Identity
from app.library.index import Index
from app.store.archive import belongs
from app.store.envelope import Record
from app.store.game_record import PROBLEM, Summary, decode_summary
from app.store.profiles import Profile, Store
from app.store.space import has_room
from app.store.upkeep import tidy

T = TypeVar("T")
_AT_ONCE = 100


class HelpRefusedError(Exception):
    """The message is a sentence for the user."""


class Library:
    """Reads are awaited, so that games may lie in any storage. Writes take effect at once, also while the
    page closes. While a game is in use, everyone who loads it gets the same object."""

    def __init__(self, store: Store, profile: Profile, scope: tasks.Scope) -> None:
        """It follows the store until `scope` closes."""
        self.store = store
        self.profile = profile
        self.identity = Identity(profile)
        self.changed: Signal[[str]] = Signal()  # with the id of a game that was saved or deleted, in any tab
        self.changed_elsewhere: Signal[[str]] = Signal()  # by another tab or a restore
        self.drills_made: Signal[[]] = Signal()  # more games have their drills and their accuracy
        self.grew: Signal[[]] = Signal()  # finished games were stored by this tab
        self.awaited_reading = asyncio.Lock()  # held while a person waits for all games: the skim gives way
        self.collections = Collections(store, profile.id)
        self._games, self._archive = profile.games, store.archive
        self._index = Index(store.archive, profile)
        self._is_there: dict[str, bool] = {}  # in either store, as loading, saving and deleting have shown
        scope.watch(store.records.changed, lambda key: self._keys_changed([key]))
        scope.watch(store.records.changed_elsewhere, self._record_changed_elsewhere)
        scope.watch(store.archive.changed, self._keys_changed)
        scope.watch(store.archive.changed_elsewhere, self._archive_changed_elsewhere)

    def __contains__(self, id: str) -> bool:
        """Of a game in the database, this is known once it has been loaded, or the index has."""
        is_at_hand = self.store.records.text(self._games.key(id)) is not None
        return is_at_hand or self._is_there.get(id, id in self._index)

    async def index(self) -> list[Summary]:
        """Every game's summary, newest first. Each record is read once, and again when it changes."""
        return await self._index.newest_first()

    def newest_in_pages(self) -> AsyncIterator[list[Summary]]:
        """The index, of which the first pages come as quickly in a large library as in a small one."""
        return self._index.newest_in_pages()

    async def newest(self) -> list[Summary]:
        """The first of those pages that holds a game."""
        async for page in self.newest_in_pages():
            if page:
                return page
        return []

    async def last_changed(self, count: int) -> list[Summary]:
        """As quick in a large library as in a small one."""
        return await self._index.last_changed(count)

    async def summary(self, id: str) -> Summary | None:
        summary = await self._archive.read(self._games.key(id), partial(decode_summary, id))
        self._is_there[id] = summary is not None
        return summary

    async def load(self, id: str) -> Game | None:
        key = self._games.key(id)
        text = await self._archive.text(key)
        game = self._games.unchanged(id, text) or await self._archive.decoded(
            key, text, partial(self._games.adopt, id, text)
        )
        self._is_there[id] = game is not None
        if game and (problem := game.extras.get(PROBLEM)):
            self.store.records.report(f"{game.white.name} – {game.black.name}, move {problem}")
        return game

    async def parts(self, ids: Sequence[str], decode: Callable[[Record], T]) -> AsyncIterator[tuple[str, T]]:
        """Read a part of many games, which is much cheaper than loading them."""
        for start in range(0, len(ids), _AT_ONCE):
            keys = {id: self._games.key(id) for id in ids[start : start + _AT_ONCE]}
            texts = await self._archive.texts(list(keys.values()))
            for id, key in keys.items():
                if (part := await self._archive.decoded(key, texts.get(key), decode)) is not None:
                    yield id, part

    def save(self, game: Game) -> None:
        """If another tab has changed the game meanwhile, both versions are kept: this one gets a new id."""
        id, base = game.id, self._games.last_seen(game)
        if not self.profile.exists:
            if base is not None:
                return  # it went with its profile
            self._revive_profile()
        was_in_database = base is not None and self.store.records.text(self._games.key(id)) is None
        self._games.save(game)
        key, self._is_there[game.id] = self._games.key(game.id), True
        if was_in_database or belongs(key, self._games.last_seen(game) or ""):
            self._archive.move_soon(key, base)
        if game.id != id:
            self._archive.copied.emit(key)
        if game.result:
            self.grew.emit()

    async def put(self, texts: Mapping[str, str]) -> None:
        """Store the records of many new games. Raises `NoRoomError`."""
        if not self.profile.exists:
            self._revive_profile()
        await self._archive.put(texts)
        self.grew.emit()

    async def make_room(self) -> bool:
        """Whether background work may store more, without using up the room for play."""
        if not has_room(self.store.records):
            await tidy(self.store)
        return has_room(self.store.records)

    def _revive_profile(self) -> None:
        self.store.rename_profile(self.profile.id, self.profile.name)
        self.store.records.report(f"“{self.profile.name}” had been deleted. It is back, for the new games.")

    def catch_up(self, game: Game) -> bool:
        """Bring a loaded game up to date with what another tab saved. False if it is not in the library."""
        if self.store.records.text(self._games.key(game.id)) is not None:
            return self._games.load(game.id) is game
        return self._games.in_use(game.id) is game and self._is_there.get(game.id, False)

    def amend(self, game: Game, change: Callable[[Game], object]) -> None:
        """Change and save a loaded game, keeping what other tabs did to it. A deleted one stays deleted."""
        if self.catch_up(game):
            change(game)
            self.save(game)

    async def chapters(self, collection_id: str) -> list[Summary]:
        """A collection's games, in its order."""
        collection, games = await self.collections.get(collection_id), await self._index.by_id()
        return [games[id] for id in collection.games if id in games] if collection else []

    async def only_in(self, collection_id: str) -> list[str]:
        """The ids of the imported games that this collection holds, and no other."""
        others = {
            id for each in await self.collections.all() if each.id != collection_id for id in each.games
        }
        games = await self.chapters(collection_id)
        return [game.id for game in games if game.id not in others and game.origin is Origin.IMPORTED]

    async def delete(self, id: str) -> Game | None:
        """Remove a game and return it. Saving it again undoes this."""
        if game := await self.load(id):
            await self.delete_many([id])
        return game

    async def delete_many(self, ids: Sequence[str]) -> None:
        self._is_there.update(dict.fromkeys(ids, False))
        await self._archive.remove([self._games.key(id) for id in ids])

    def grant_help(self, game: Game) -> bool:
        """Call this before any engine or advice is shown for a game. Says whether that cost it its rating.

        Raises `HelpRefusedError` while someone elsewhere is playing the game.
        """
        if game.result is not None:
            return False
        if game.has_remote_player:
            raise HelpRefusedError("There is no help while a game against another person is going on.")
        if game.assisted or game.origin is not Origin.HERE:
            return False
        game.assisted = True
        self.save(game)
        return True

    def _keys_changed(self, keys: list[str]) -> None:
        for id in filter(None, map(self._games.id_of, keys)):
            self._index.outdate(id)
            self.changed.emit(id)

    def _record_changed_elsewhere(self, key: str) -> None:
        if id := self._games.id_of(key):
            if self.store.records.text(key) is None:  # deleted, or moved to the database
                self._archive_changed_elsewhere([key])
            else:
                self.changed_elsewhere.emit(id)

    def _archive_changed_elsewhere(self, keys: list[str]) -> None:
        self._keys_changed(keys)
        for id in filter(None, map(self._games.id_of, keys)):
            if self._games.in_use(id) is None:
                self._is_there.pop(id, None)
            else:
                tasks.spawn(self._follow(id))

    async def _follow(self, id: str) -> None:
        await self.load(id)
        self.changed_elsewhere.emit(id)
