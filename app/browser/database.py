"""IndexedDB: one table of texts by key."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from pyodide.ffi import JsException

from app.browser.dom import listen, to_js, window
from app.core.signals import Signal
from app.store.backend import DatabaseError

T = TypeVar("T")

_DATABASE = "kibitz"
_TABLE = "texts"
_connections: list[Any] = []  # the open one, if any


class IndexedDb:
    """A `Database`. It is opened on first use."""

    def __init__(self) -> None:
        self.changed_elsewhere: Signal[[list[str]]] = Signal()

    @cached_property
    def _channel(self) -> Any:
        channel = window.BroadcastChannel.new(_DATABASE)
        listen(channel, "message", lambda event: self.changed_elsewhere.emit(json.loads(str(event.data))))
        return channel

    async def _read(self, ask: Callable[[Any], T]) -> T:
        _ = self._channel  # what has been read must be followed
        return await _transact("readonly", ask)

    async def get(self, keys: Sequence[str]) -> dict[str, str]:
        requests = await self._read(lambda table: [table.get(key) for key in keys])
        found = zip(keys, (request.result for request in requests), strict=True)
        return {key: text for key, text in found if isinstance(text, str)}

    async def scan(self, prefix: str, *, after: str = "", limit: int | None = None) -> dict[str, str]:
        def ask(table: Any) -> tuple[Any, Any]:
            span = _span(prefix, after)
            return table.getAllKeys(span, limit), table.getAll(span, limit)

        keys, texts = await self._read(ask)
        return dict(zip(keys.result.to_py(), map(str, texts.result.to_py()), strict=True))

    async def keys(self, prefix: str) -> list[str]:
        return list((await self._read(lambda table: table.getAllKeys(_span(prefix)))).result.to_py())

    async def write(self, changes: Mapping[str, str | None]) -> None:
        def ask(table: Any) -> None:
            put, delete = table.put, table.delete
            for key, text in changes.items():
                if text is None:
                    delete(key)
                else:
                    put(text, key)

        # A write goes through even if its caller is cancelled, so the other tabs must hear of it.
        try:
            await _transact("readwrite", ask)
        finally:
            self._channel.postMessage(json.dumps(list(changes)))


async def load_object(key: str) -> Any:
    """For what is no text, such as a handle to a file. None if there is none."""
    return (await _transact("readonly", lambda table: table.get(key))).result or None


async def save_object(key: str, value: Any) -> None:
    await _transact("readwrite", lambda table: table.delete(key) if value is None else table.put(value, key))


def _span(prefix: str, after: str = "") -> Any:
    return window.IDBKeyRange.bound(after or prefix, f"{prefix}\uffff", bool(after))


async def _transact(mode: str, ask: Callable[[Any], T]) -> T:
    try:
        if not _connections:
            opening = window.indexedDB.open(_DATABASE, 1)
            stop = listen(opening, "upgradeneeded", lambda _: opening.result.createObjectStore(_TABLE))
            await _outcome(opening, "success", "error")
            stop()
            _connections[:] = [opening.result]
            listen(opening.result, "close", lambda _: _connections.clear())
        # Strict: a game leaves localStorage once this is done, so it must be on the disk by then.
        transaction = _connections[0].transaction(_TABLE, mode, to_js({"durability": "strict"}))
        requests = ask(transaction.objectStore(_TABLE))
        await _outcome(transaction, "complete", "abort")
    except (JsException, AttributeError):
        _connections.clear()
        raise DatabaseError("This browser does not let Kibitz use its database.") from None
    return requests


async def _outcome(target: Any, success: str, failure: str) -> None:
    """Await it directly: as a task it would start listening a turn later, and could miss the event."""
    events: asyncio.Queue[str] = asyncio.Queue()
    stops = [listen(target, name, lambda event: events.put_nowait(event.type)) for name in (success, failure)]
    try:
        if await events.get() == failure:
            is_full = getattr(target.error, "name", "") == "QuotaExceededError"
            raise DatabaseError(f"This browser's database {'is full' if is_full else 'could not be used'}.")
    finally:
        for stop in stops:
            stop()
