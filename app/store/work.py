"""How much a person would lose with this browser's storage."""

from collections.abc import Callable
from typing import Any

from app.store.archive import BY_CHANGE, COLLECTION, GAME, IMPORTED_PUZZLES
from app.store.document import DOCUMENT
from app.store.profiles import Profile, Store

# What an entry of each document is worth, counted in games. A course counts by its chapters.
_WORTH = {
    "analyses": 1,
    "courses": 2,
    "lessons": 0.5,
    "lesson-schedule": 0.2,
    "opponents": 1,
    "pupils": 1,
    "puzzle-history": 0.25,
    "repertoire-black": 0.25,
    "repertoire-schedule": 0.1,
    "repertoire-white": 0.25,
    "schedule": 0.1,
    "timed-runs": 0.5,
    "cards": 0.01,
    "danger-schedule": 0.01,
    "days-trained": 0.01,
    "rated-games": 0.01,
}
_KEPT, _CHOICES = (GAME, COLLECTION, IMPORTED_PUZZLES), (":settings", ":profiles", ":own-names", ":own-sides")
HAS_CHANGED = "has_changed"  # of the device's document: since the backup file was written
_LOOKED_AT = "viewed"  # among the analyses: a game that was not changed


def is_work(key: str) -> bool:
    """Whether this is the key of a document that holds some."""
    return key.startswith(DOCUMENT) and key.rpartition(":")[2] in _WORTH


def watch_changes(store: Store, listener: Callable[[], object]) -> None:
    """Those that call for a new backup. They are also noted, in case the page closes first."""
    device = store.document("device")

    def changed(keys: list[str]) -> None:
        if any(is_work(key) or key.startswith(_KEPT) or key.endswith(_CHOICES) for key in keys):
            if not (device.get(HAS_CHANGED) or store.records.unsaved):
                device.set(HAS_CHANGED, True)
            listener()

    store.records.changed.connect(lambda key: changed([key]))
    store.archive.changed.connect(changed)


def _parts(value: Any) -> int:
    chapters = value.get("chapters") if isinstance(value, dict) else None
    return len(chapters) if isinstance(chapters, list) else 1


async def work_in_documents(profile: Profile, since: float = float("-inf")) -> float:
    await profile.load()
    return sum(
        worth * _parts(value)
        for name, worth in _WORTH.items()
        for entry, (stamp, value) in profile.document(name).stamped().items()
        if stamp > since and value is not None and entry != _LOOKED_AT
    )


async def game_count(store: Store) -> int:
    """Of all profiles. A set of imported puzzles counts as one."""
    far = await store.archive.keys(BY_CHANGE) + await store.archive.keys(IMPORTED_PUZZLES)
    return len(store.records.keys(GAME)) + len(far)
