"""The puzzles at hand: those that ship with the app, and those imported on this device."""

import functools

from app.core.assets import LoadAsset
from app.store.archive import IMPORTED_PUZZLES, Archive
from app.store.backend import DatabaseError
from app.train.puzzle import Puzzle, read_puzzles, write_puzzles


class PuzzleCollection:
    def __init__(self, load_asset: LoadAsset, archive: Archive) -> None:
        self._load_asset = load_asset
        self._archive = archive
        self._shipped: list[Puzzle] = []
        # Another tab may import too, so the text is read each time, and parsed only when it differs.
        self._parse = functools.lru_cache(maxsize=1)(read_puzzles)

    async def shipped(self) -> list[Puzzle]:
        """Raises `AssetError`."""
        self._shipped = self._shipped or read_puzzles((await self._load_asset("puzzles")).decode())
        return self._shipped

    async def imported(self) -> list[Puzzle]:
        """None where the database is blocked or damaged: they can be imported again."""
        try:
            return self._parse(await self._archive.text(IMPORTED_PUZZLES) or "")
        except ValueError:
            return []

    async def save_imported(self, puzzles: list[Puzzle]) -> None:
        """Replace them all. Raises `DatabaseError`."""
        if not await self._archive.commit({IMPORTED_PUZZLES: write_puzzles(puzzles) if puzzles else None}):
            raise DatabaseError("This browser's database is full or blocked, so the puzzles were not saved.")
        self._archive.changed.emit([IMPORTED_PUZZLES])
