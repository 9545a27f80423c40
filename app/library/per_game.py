"""Keeping something that is worked out from each game, and working it out again when it is stale."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from app.library.library import Library
from app.store.game_record import Summary

Work = Callable[[list[str]], AsyncIterator[tuple[str, Any]]]  # from the ids of games to JSON for each


class PerGame:
    """A value is stale once its game has another `stamp`, or `rules` has been raised."""

    def __init__(
        self,
        library: Library,
        name: str,
        rules: int,
        stamp: Callable[[Summary], object] = attrgetter("saved"),
    ) -> None:
        self._derived = library.profile.derived(name)
        self._rules, self._stamp = rules, stamp

    async def known(self, games: Sequence[Summary]) -> dict[str, Any]:
        """By id: the values that are not stale."""
        await self._derived.including([game.id for game in games])
        return self.at_hand(games)

    def at_hand(self, games: Iterable[Summary]) -> dict[str, Any]:
        """As `known`, of what has been read so far."""
        entries = ((game, self._derived.loaded.get(game.id)) for game in games)
        return {game.id: entry[1] for game, entry in entries if entry and entry[0] == self._key(game)}

    async def refresh(self, games: Sequence[Summary], work: Work, at_once: int) -> AsyncIterator[float]:
        """Yields the share of the stale ones that is stored, after each game. It can be broken off."""
        known = await self.known(games)
        stale = [game for game in games if game.id not in known]
        for start in range(0, len(stale), at_once):
            by_id, found = {game.id: game for game in stale[start : start + at_once]}, []
            async for id, value in work(list(by_id)):
                found.append((by_id[id], value))
                yield start / len(stale)
            await self.keep(found)
            yield min(1, (start + at_once) / len(stale))

    async def keep(self, values: Iterable[tuple[Summary, Any]]) -> None:
        await self._derived.update({game.id: [self._key(game), value] for game, value in values})

    def _key(self, game: Summary) -> str:
        return f"{self._rules} {self._stamp(game)}"
