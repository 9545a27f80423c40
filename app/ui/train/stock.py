"""The puzzles at hand: those that ship with the app, and those imported on this device."""

import functools

from app.browser.assets import load_asset
from app.browser.database import DatabaseError, load_text, save_text
from app.train.puzzle import Puzzle, read_puzzles, write_puzzles

_IMPORTED = "puzzles"

_shipped: list[Puzzle] = []


async def shipped_puzzles() -> list[Puzzle]:
    """Raises `AssetError`."""
    if not _shipped:
        _shipped[:] = read_puzzles((await load_asset("puzzles")).decode())
    return _shipped


async def imported_puzzles() -> list[Puzzle]:
    """None where the database is blocked or damaged: they can be imported again."""
    try:
        return _parsed(await load_text(_IMPORTED))
    except (DatabaseError, ValueError):
        return []


async def save_imported(puzzles: list[Puzzle]) -> None:
    """Replace them all. Raises `DatabaseError`."""
    await save_text(_IMPORTED, write_puzzles(puzzles))


# Another tab may import too, so the text is read each time, and parsed only when it differs.
_parsed = functools.lru_cache(maxsize=1)(read_puzzles)
