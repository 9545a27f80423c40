"""What is worked out from each game and kept to save time. It can be lost, and is no part of a backup."""

import asyncio
import contextlib
import json
from collections.abc import Callable, Collection, Mapping
from typing import Any

from app.store.archive import Archive

DERIVED = "derived:"
_PAGE_SIZE = 200  # games: few records to read for a large library, and little to write for one game
_PAGES_AT_ONCE = 5


class Derived:
    """JSON values by game id. Deleted games may be among them. `loaded` is filled by `all`."""

    def __init__(self, archive: Archive, profile_id: str, name: str) -> None:
        self._archive = archive
        self._prefix = f"{DERIVED}{profile_id}:{name}:"
        self._pages: dict[str, dict[str, Any]] = {}
        self._homes: dict[str, str] = {}
        self._is_current = False
        self._read_up_to = ""
        self._reading = asyncio.Lock()
        self.loaded: dict[str, Any] = {}
        archive.changed_elsewhere.connect(self._changed_elsewhere)

    async def all(self) -> dict[str, Any]:
        """Treat it as read-only."""
        return await self._read_until(lambda: False)

    async def including(self, ids: Collection[str]) -> dict[str, Any]:
        """Those of these games, and perhaps others. It reads no more pages than it must."""
        return await self._read_until(lambda: all(id in self.loaded for id in ids))

    async def _read_until(self, is_enough: Callable[[], bool]) -> dict[str, Any]:
        async with self._reading:
            if not self._is_current:
                async for texts in self._archive.pages(self._prefix, _PAGES_AT_ONCE, self._read_up_to):
                    for key, text in texts.items():
                        self._take(key, text)
                    if is_enough():
                        return self.loaded
                self._is_current = True
        return self.loaded

    def _take(self, key: str, text: str) -> None:
        self._read_up_to = key
        with contextlib.suppress(ValueError, TypeError):
            page = self._pages[key] = dict(json.loads(text))
            self.loaded.update(page)
            self._homes.update(dict.fromkeys(page, key))

    async def update(self, values: Mapping[str, Any]) -> None:
        """None removes a game's value."""
        await self.all()
        touched = set()
        for id, value in values.items():
            key = self._homes[id] = self._homes.get(id) or self._page_with_room()
            touched.add(key)
            for place in (self._pages.setdefault(key, {}), self.loaded):
                if value is None:
                    place.pop(id, None)
                else:
                    place[id] = value
        await self._archive.commit(
            {key: json.dumps(self._pages[key], separators=(",", ":")) for key in touched}
        )

    def _page_with_room(self) -> str:
        last = next(reversed(self._pages), "")
        is_full = not last or len(self._pages[last]) >= _PAGE_SIZE
        return f"{self._prefix}{len(self._pages):05}" if is_full else last

    def _changed_elsewhere(self, keys: list[str]) -> None:
        if any(key.startswith(self._prefix) for key in keys):
            self._is_current, self._read_up_to = False, ""
