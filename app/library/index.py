"""The summaries of a profile's games, from both storages. Each is read once, and again when it changes."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial
from operator import attrgetter

from app.core import tasks
from app.core.slices import in_slices
from app.store.archive import BY_CHANGE, BY_DATE, Archive
from app.store.envelope import MALFORMED, Json
from app.store.game_record import Summary, decode_summary, summary_of_head
from app.store.profiles import Profile

_AT_ONCE = 200
_BY_DATE = attrgetter("started", "saved")


def _summaries(heads: list[Json]) -> dict[str, Summary]:
    found = {}
    for head in heads:
        with contextlib.suppress(*MALFORMED):
            found[head["id"]] = summary_of_head(head["id"], head)
    return found


class Index:
    def __init__(self, archive: Archive, profile: Profile) -> None:
        self._archive = archive
        self._profile = profile
        self._summaries: dict[str, Summary] = {}
        self._ordered: list[Summary] | None = None
        self._outdated: set[str] = set()
        self._has_rows = False
        self._reading: asyncio.Task[None] | None = None

    def __contains__(self, id: str) -> bool:
        """Among the games that have been read."""
        return id in self._summaries

    def outdate(self, id: str) -> None:
        self._outdated.add(id)

    async def by_id(self) -> dict[str, Summary]:
        """Treat it as read-only."""
        while self._outdated or not self._has_rows or (self._reading and not self._reading.done()):
            if self._reading is None or self._reading.done():
                self._reading = tasks.spawn(self._read())
            await asyncio.shield(self._reading)  # others may be waiting for it too
        return self._summaries

    async def newest_first(self) -> list[Summary]:
        summaries = await self.by_id()
        if self._ordered is None:
            self._ordered = sorted(summaries.values(), key=_BY_DATE, reverse=True)
        return list(self._ordered)

    async def newest_in_pages(self) -> AsyncIterator[list[Summary]]:
        """`newest_first`, for a reader who may stop long before the end of a large library."""
        if self._is_at_hand:
            games = await self.newest_first()
            for start in range(0, len(games), _AT_ONCE):
                yield games[start : start + _AT_ONCE]
            return
        near = self._profile.games.summaries()
        near_ids = {game.id for game in near}
        async for heads in self._archive.heads(BY_DATE, self._profile.id, _AT_ONCE):
            page = await self._of_rows([head for head in heads if head["id"] not in near_ids])
            while page and near and _BY_DATE(near[0]) >= _BY_DATE(page[-1]):
                page.insert(0, near.pop(0))
            yield sorted(page, key=_BY_DATE, reverse=True)
        yield near

    async def last_changed(self, count: int) -> list[Summary]:
        """Without waiting for the rest of a large library."""
        if self._is_at_hand:
            found = await self.by_id()
        else:
            heads: list[Json] = await anext(self._archive.heads(BY_CHANGE, self._profile.id, count), [])
            found = {game.id: game for game in await self._of_rows(heads) + self._profile.games.summaries()}
        return sorted(found.values(), key=attrgetter("saved"), reverse=True)[:count]

    @property
    def _is_at_hand(self) -> bool:
        return self._has_rows and len(self._outdated) <= _AT_ONCE

    async def _of_rows(self, heads: list[Json]) -> list[Summary]:
        """Where a row is damaged, the game itself is read."""
        found, key = _summaries(heads), self._profile.games.key
        games = [
            found.get(id) or await self._archive.read(key(id), partial(decode_summary, id))
            for id in (head["id"] for head in heads)
        ]
        return [game for game in games if game]

    async def _read(self) -> None:
        games = self._profile.games
        if not self._has_rows:
            self._outdated = set(games.ids())
            async for heads in self._archive.heads(BY_CHANGE, self._profile.id):
                self._summaries |= (found := _summaries(heads))
                self._outdated.update(head["id"] for head in heads if head["id"] not in found)
            self._has_rows = True
        while self._outdated:
            ids = [self._outdated.pop() for _ in range(min(len(self._outdated), _AT_ONCE))]
            texts = await self._archive.texts([games.key(id) for id in ids])
            async for id, _ in in_slices(ids):
                key = games.key(id)
                if summary := await self._archive.decoded(key, texts.get(key), partial(decode_summary, id)):
                    self._summaries[id] = summary
                else:
                    self._summaries.pop(id, None)
        self._ordered = None
