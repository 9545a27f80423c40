"""IndexedDB, for texts that are too large for localStorage and can be imported again."""

import asyncio
from typing import Any

from pyodide.ffi import JsException

from app.browser.dom import listen, window
from app.store.backend import DatabaseError

_DATABASE = "kibitz"
_TABLE = "texts"


async def load_text(key: str) -> str:
    """Empty if there is none."""
    text = await _transact("readonly", "get", key)
    return text if isinstance(text, str) else ""


async def save_text(key: str, text: str) -> None:
    """It is saved whole, or not at all."""
    await _transact("readwrite", "put", text, key)


async def _transact(mode: str, method: str, *arguments: str) -> object:
    try:
        opening = window.indexedDB.open(_DATABASE, 1)
        stop = listen(opening, "upgradeneeded", lambda _: opening.result.createObjectStore(_TABLE))
        await _outcome(opening, "success", "error")
        stop()
        try:
            transaction = opening.result.transaction(_TABLE, mode)
            request = getattr(transaction.objectStore(_TABLE), method)(*arguments)
            await _outcome(transaction, "complete", "abort")
        finally:
            opening.result.close()
    except (JsException, AttributeError):
        raise DatabaseError("This browser does not let Kibitz use its database.") from None
    return request.result


async def _outcome(target: Any, success: str, failure: str) -> None:
    events: asyncio.Queue[str] = asyncio.Queue()
    stops = [listen(target, name, lambda event: events.put_nowait(event.type)) for name in (success, failure)]
    try:
        if await events.get() == failure:
            is_full = getattr(target.error, "name", "") == "QuotaExceededError"
            raise DatabaseError(f"This browser's database {'is full' if is_full else 'could not be used'}.")
    finally:
        for stop in stops:
            stop()
