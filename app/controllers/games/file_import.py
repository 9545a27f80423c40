"""Adding the games of a file to the library, and what follows from that."""

from collections.abc import AsyncIterator, Awaitable, Callable

from app.controllers.profile.interruptions import Job, under_way
from app.controllers.services import Services
from app.habits.diagnosis import LEAST_GAMES
from app.library.collections import Collection
from app.library.importing import Added, Importer, collection_name
from app.library.site_ratings import start_from_own_games
from app.pgn import Entry


class FileImport:
    def __init__(self, services: Services, file_name: str, entries: list[Entry]) -> None:
        self._services, self._file_name, self._entries = services, file_name, entries
        self.job = Importer(services.library)
        self.collection: Collection | None = None

    @property
    def left_out(self) -> int:
        """For want of room, or after Cancel."""
        return len(self._entries) - self.job.counts.total() + self.job.counts[Added.NO_ROOM]

    async def run(self, follow: Callable[[AsyncIterator[Added]], Awaitable[object]]) -> None:
        """`follow` takes the steps, and may stop early."""
        with under_way(self._services, Job.IMPORT, self._file_name):
            await follow(self.job.add_each(self._entries))
            self.collection = await self.job.collect(collection_name(self._file_name, self._entries))

    async def start_ratings(self) -> str:
        """Once it is known which games are the person's. Says what has changed, if anything."""
        return await start_from_own_games(self._services.library, self.job.new_ids)

    async def brought_habits(self) -> bool:
        library, added = self._services.library, set(self.job.new_ids)
        sides = library.identity.sides_of(game for game in await library.index() if game.id in added)
        return sum(side is not None for side in sides.values()) >= LEAST_GAMES
