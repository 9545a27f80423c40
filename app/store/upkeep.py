"""Keeping localStorage small. It holds the settings, the recent games and each document's latest entries."""

import asyncio

from app.store.archive import GAME
from app.store.document import DOCUMENT, TAIL
from app.store.profiles import Store
from app.store.recovery import Witness
from app.store.space import CAPACITY, space_used

RECENT_GAMES = 100
_ROOM_FOR_GAMES, _LONGEST_DOCUMENT, _LONGEST_WHEN_CROWDED = 1_500_000, 8_000, 500  # characters
_AT_HAND = (
    "settings",
    "session",
    "setup",
    "starting-rating",
    "workouts",
)  # the first screen reads these without waiting
_PAUSE_SECONDS = 1


async def keep_tidy(store: Store) -> None:
    """For as long as the page is open."""
    has_changed, witness = asyncio.Event(), Witness(store)
    store.records.changed.connect(lambda _: has_changed.set())
    store.archive.changed.connect(lambda _: has_changed.set())
    await witness.recover()
    await store.archive.move_all()
    while True:
        await tidy(store)
        await witness.take_note()
        await has_changed.wait()
        await asyncio.sleep(_PAUSE_SECONDS)
        has_changed.clear()


async def tidy(store: Store) -> None:
    """Move on to the database what has grown or aged."""
    if not store.archive.is_working:
        return
    await store.archive.move(_older_games(store))
    for name in _long_documents(store):
        await store.pages.move(name)


def _older_games(store: Store) -> list[str]:
    sizes = {key: size for key, size in store.records.sizes().items() if key.startswith(GAME)}
    room = 0 if store.records.unsaved else _ROOM_FOR_GAMES
    if len(sizes) <= RECENT_GAMES and sum(sizes.values()) <= room:
        return []
    saved = {key: store.records.read(key, lambda record: float(record.head.get("saved", 0))) for key in sizes}
    profiles = map(store.profile, store.profile_names())
    current = {each.games.key(str(each.document("session").get("game"))) for each in profiles}
    older = []
    for place, key in enumerate(sorted(sizes, key=lambda key: -(saved[key] or 0))):
        room -= sizes[key]
        if (place >= RECENT_GAMES or room < 0) and saved[key] is not None and key not in current:
            older.append(key)
    return older


def _long_documents(store: Store) -> list[str]:
    is_crowded = store.records.unsaved or space_used(store.records) > CAPACITY / 2
    longest = _LONGEST_WHEN_CROWDED if is_crowded else _LONGEST_DOCUMENT
    keys = (key for key, size in store.records.sizes().items() if key.startswith(DOCUMENT) and size > longest)
    names = {key.removeprefix(DOCUMENT).removesuffix(TAIL) for key in keys}
    return sorted(name for name in names if name.partition(":")[2] not in ("", *_AT_HAND))
