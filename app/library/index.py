"""The summaries of a profile's games, from both storages. Each is read once, and again when it changes."""

import asyncio
import contextlib
from functools import partial
from operator import attrgetter

from app.core import tasks
from app.core.slices import in_slices
from app.store.archive import Archive
from app.store.envelope import MALFORMED, Json
from app.store.game_record import Summary, decode_summary, summary_of_head
from app.store.profiles import Profile

_AT_ONCE = 200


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
            self._ordered = sorted(summaries.values(), key=attrgetter("started", "saved"), reverse=True)
        return list(self._ordered)

    async def last_changed(self, count: int) -> list[Summary]:
        """Without waiting for the rest of a large library."""
        if self._has_rows:
            found = await self.by_id()
        else:
            near = {game.id: game for game in self._profile.games.summaries()}
            found = _summaries(await anext(self._archive.heads(self._profile.id, count), [])) | near
        return sorted(found.values(), key=attrgetter("saved"), reverse=True)[:count]

    async def _read(self) -> None:
        games = self._profile.games
        if not self._has_rows:
            self._outdated = set(games.ids())
            async for heads in self._archive.heads(self._profile.id):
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
