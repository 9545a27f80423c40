"""Records that live in the database: imported and older games, collections, and the pages of documents.

Only localStorage can be written at once, and while a page closes. So a single record is written there
first, then copied to the database, and then removed. Wherever that is interrupted, the record is still in
localStorage, which is read first, and the next start does it again. Where the database is blocked, records
simply stay.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from app.core import tasks
from app.core.signals import Signal
from app.core.slices import in_slices
from app.store.backend import Database, DatabaseError
from app.store.envelope import MALFORMED, Json, NewerRecordError, Record, unseal
from app.store.game_record import decode_summary, whole_head
from app.store.merging import Outcome, placed
from app.store.records import Records
from app.store.space import has_room

T = TypeVar("T")

GAME, COLLECTION, PAGE, IMPORTED_PUZZLES = "game:", "collection:", "page:", "puzzles"
BY_CHANGE, BY_DATE = "row:", "dated:"  # the two orders in which the rows of games are kept
_AT_ONCE = 500
_END_OF_TIME = 10**12  # in tenths of a second
_FALLBACK = "What it holds is out of reach, and new games go to the smaller storage, which holds about 1,500."


class NoRoomError(Exception):
    """The message is a sentence for the user."""


def belongs(key: str, text: str) -> bool:
    """Whether the database is a record's place from the start. Other games go there as they age."""
    if not key.startswith((GAME, COLLECTION)) or '"origin":"here"' in text:
        return False
    try:
        record = unseal(text)
        if key.startswith(COLLECTION):
            return True
        game = decode_summary("", record)
    except (NewerRecordError, *MALFORMED):
        return False
    return game.origin == "imported" or (game.origin == "site" and game.result is not None)


def _rows(key: str, text: str) -> dict[str, str]:
    """Copies of a game's head for lists, under keys that sort the latest first."""
    _, profile, id = key.split(":", 2)
    head = whole_head(unseal(text))
    saved, started = (_END_OF_TIME - round(10 * float(head.get(name, 0))) for name in ("saved", "started"))
    keys = f"{BY_CHANGE}{profile}:{saved:013}:{id}", f"{BY_DATE}{profile}:{started:013}{saved:013}:{id}"
    return dict.fromkeys(keys, json.dumps(head, separators=(",", ":")))


def _head(key: str, row: str) -> Json:
    """Of a damaged row, only the id."""
    try:
        return {**json.loads(row), "id": key.split(":", 3)[3]}
    except MALFORMED:
        return {"id": key.split(":", 3)[-1]}


class Archive:
    """Reads find a record wherever it lies, and take a database that fails for an empty one."""

    def __init__(self, records: Records, database: Database | None) -> None:
        self._records = records
        self._database = database
        self._writing = asyncio.Lock()
        self._waiting: set[str] = set()
        self._aged: set[str] = set()  # those of the waiting that move although they do not `belong`
        self._bases: dict[str, str | None] = {}  # the text in the database that a waiting record replaces
        self.is_working = database is not None  # as far as its last use has shown
        self.failures = 0
        self._mover: asyncio.Task[None] | None = None
        self.changed: Signal[[list[str]]] = Signal()  # with keys written to the database by this tab
        self.changed_elsewhere: Signal[[list[str]]] = Signal()
        self.copied: Signal[[str]] = Signal()  # with the key of a game that met a rival, and was kept apart
        if database:
            database.changed_elsewhere.connect(self.changed_elsewhere.emit)

    # Reading

    async def texts(self, keys: Sequence[str]) -> dict[str, str]:
        if len(near := self._near(keys)) == len(keys):
            return near
        return {**await self._stored(keys), **near, **self._near(keys)}

    async def _stored(self, keys: Sequence[str]) -> dict[str, str]:
        return await self._ask(lambda database: database.get(keys), dict[str, str]())

    def _near(self, keys: Iterable[str]) -> dict[str, str]:
        return {key: text for key in keys if (text := self._records.text(key)) is not None}

    async def text(self, key: str) -> str | None:
        return (await self.texts([key])).get(key)

    async def read(self, key: str, decode: Callable[[Record], T]) -> T | None:
        """As `Records.read`."""
        return await self.decoded(key, await self.text(key), decode)

    async def decoded(self, key: str, text: str | None, decode: Callable[[Record], T]) -> T | None:
        """`read`, for a text that has been fetched."""
        if text is None or self._records.text(key) is not None:
            return self._records.read(key, decode)
        try:
            return decode(unseal(text))
        except NewerRecordError:
            self._records.report_newer()
        except MALFORMED:
            if self._records.keep_damaged(key, text):
                await self.remove([key])
        return None

    async def keys(self, prefix: str) -> list[str]:
        near = self._records.keys(prefix)
        return sorted({*near, *await self._ask(lambda database: database.keys(prefix), list[str]())})

    async def pages(
        self, prefix: str, size: int = _AT_ONCE, after: str = ""
    ) -> AsyncIterator[dict[str, str]]:
        """What the database itself holds, a page at a time."""

        def next_page(database: Database) -> Awaitable[dict[str, str]]:
            return database.scan(prefix, after=after, limit=size)

        while page := await self._ask(next_page, dict[str, str]()):
            yield page
            if len(page) < size:
                return
            after = next(reversed(page))

    async def heads(self, order: str, profile_id: str, size: int = _AT_ONCE) -> AsyncIterator[list[Json]]:
        """The heads of a profile's games in the database, each with its `id`, the latest first."""
        async for page in self.pages(f"{order}{profile_id}:", size):
            yield [_head(key, text) for key, text in page.items()]

    async def _ask(self, question: Callable[[Database], Awaitable[T]], default: T) -> T:
        try:
            answer = await question(self._database) if self._database else default
        except DatabaseError as error:
            self.is_working = False
            self.failures += 1
            self._records.report(f"{error} {_FALLBACK}")
            return default
        self.is_working = self._database is not None
        return answer

    # Writing

    def move_soon(self, key: str, base: str | None) -> None:
        """Call this after writing a record to `Records`. `base` is the text from which it was made.

        If it is an older game that is being played again, it stays, and the database gives up its copy.
        """
        if self._database is None:
            return
        self._bases.setdefault(key, base)
        self._waiting.add(key)
        if self._mover is None or self._mover.done():
            self._mover = tasks.spawn(self._move_waiting())

    async def move_all(self) -> None:
        """Move what the first release stored, and what an interrupted page left behind."""
        keys = in_slices(self._records.keys(GAME) + self._records.keys(COLLECTION))
        await self.move([key async for key, _ in keys if belongs(key, self._records.text(key) or "")])

    async def move(self, keys: Sequence[str]) -> None:
        self._aged.update(keys)
        for key in keys:
            self.move_soon(key, None)
        if self._mover:
            await asyncio.shield(self._mover)

    async def _move_waiting(self) -> None:
        while self._waiting:
            keys = [self._waiting.pop() for _ in range(min(len(self._waiting), 50))]
            async with self._writing:
                await self._move(keys)

    async def _move(self, keys: list[str]) -> None:
        near, aged = self._near(keys), self._aged.intersection(keys)
        self._aged -= aged
        moving = {key: text for key, text in near.items() if key in aged or belongs(key, text)}
        stored = await self._stored(list(near))
        staying = near.keys() - moving.keys() - self._records.unsaved.keys()
        outdated = [key for key in staying if key in stored and stored[key] == self._bases.get(key)]
        changes = {}
        for key, text in moving.items():
            if stored.get(key) in (None, self._bases.get(key)):
                changes[key] = text
                continue
            home, merged, outcome = await placed(key, text, self._stored_text)
            if outcome is not Outcome.GAME_KNOWN:
                changes[home] = merged
        if not await self.commit({**changes, **dict.fromkeys(outdated)}):
            return
        for key in keys:
            self._bases.pop(key, None)
        for key, text in moving.items():
            if self._records.text(key) == text:
                self._records.release(key)
            else:  # it was saved again meanwhile
                self._bases[key] = text
        if merged_keys := [key for key, text in changes.items() if moving.get(key) != text]:
            self.changed_elsewhere.emit([*merged_keys, *(moving.keys() - changes.keys())])
        for key in changes.keys() - moving.keys():
            self.copied.emit(key)

    async def _stored_text(self, key: str) -> str | None:
        return (await self._stored([key])).get(key)

    async def put(self, texts: Mapping[str, str], *, at_hand: bool = False) -> None:
        """Store many records: in the database, unless they are `at_hand` or in localStorage already.

        Raises `NoRoomError` before using the room for play.
        """
        async with self._writing:
            replaced = self._near(texts)
            far = {key: text for key, text in texts.items() if not (at_hand or key in replaced)}
            is_stored = await self.commit(far)
        if is_stored:
            self.changed.emit(list(far))
        near = {key: text for key, text in texts.items() if not (is_stored and key in far)}
        if near and not has_room(self._records, sum(len(key) + len(text) for key, text in near.items())):
            raise NoRoomError("This browser's storage is nearly full or blocked.")
        for key, text in near.items():
            base = await self._stored_text(key) if key in replaced else None
            self._records.write(key, text)
            if key in replaced and belongs(key, text):
                self.move_soon(key, base)

    async def remove(self, keys: Sequence[str]) -> None:
        async with self._writing:
            await self.commit(dict.fromkeys(keys))
            for key in self._near(keys):
                self._records.remove(key)
        self.changed.emit(list(keys))

    async def commit(self, changes: Mapping[str, str | None]) -> bool:
        """Straight to the database, in one transaction with the games' rows. False if that fails."""

        async def write(database: Database) -> bool:
            games = [key for key in changes if key.startswith(GAME)]
            rows: dict[str, str | None] = {}
            for key, old in (await database.get(games) if games else {}).items():
                rows |= dict.fromkeys(await _row_keys(database, key, old))
            for key in games:
                rows |= _rows(key, text) if (text := changes[key]) is not None else {}
            await database.write({**changes, **rows})
            return True

        return not changes or await self._ask(write, False)


async def _row_keys(database: Database, key: str, text: str) -> list[str]:
    try:
        return list(_rows(key, text))
    except (NewerRecordError, *MALFORMED):
        _, profile, id = key.split(":", 2)
        rows = [row for order in (BY_CHANGE, BY_DATE) for row in await database.keys(f"{order}{profile}:")]
        return [row for row in rows if row.endswith(f":{id}")]
