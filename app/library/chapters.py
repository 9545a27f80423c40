"""Where a game stands in its collection."""

from dataclasses import dataclass

from app.library.collections import Collection
from app.library.library import Library
from app.store.game_record import Summary


@dataclass(frozen=True)
class Chapter:
    collection: Collection
    number: int  # from 1
    previous: Summary | None
    next: Summary | None


async def find_chapter(library: Library, game_id: str, browsed: str = "") -> Chapter | None:
    """Of several collections that hold the game, the one that the person has `browsed` counts."""
    holding = [each for each in await library.collections.all() if game_id in each.games] if game_id else []
    if not holding:
        return None
    collection = next((each for each in holding if each.id == browsed), holding[0])
    place = collection.games.index(game_id)

    async def first_there(ids: tuple[str, ...]) -> Summary | None:
        for id in ids:
            if summary := await library.summary(id):
                return summary
        return None

    before, after = collection.games[:place][::-1], collection.games[place + 1 :]
    return Chapter(collection, place + 1, await first_there(before), await first_there(after))
