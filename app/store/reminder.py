"""When to suggest a backup."""

from app.store.profiles import Store
from app.store.work import game_count, work_in_documents

_DAY = 24 * 3600
_WORTH_A_REMINDER = 10  # games, or as much other work


def _time(store: Store, name: str) -> float | None:
    """One that lies ahead came from a wrong clock, and must not keep the reminder away."""
    time = store.document("device").get(name)
    return float(time) if isinstance(time, int | float) and time <= store.now() + _DAY else None


def last_backup(store: Store) -> float | None:
    return _time(store, "backed_up")


async def note_backup(store: Store) -> None:
    store.document("device").update({"backed_up": store.now(), "games_backed_up": await game_count(store)})


def postpone_reminder(store: Store) -> None:
    store.document("device").set("reminded", store.now())


async def is_reminder_due(store: Store) -> bool:
    """After ten new games or as much other work, or a month with any; and at most once a week."""
    backed_up = last_backup(store)
    if store.now() - max(backed_up or 0, _time(store, "reminded") or 0) < 7 * _DAY:
        return False
    work: float = max(0, await game_count(store) - int(store.document("device").get("games_backed_up", 0)))
    for id in store.profile_names():
        if work < _WORTH_A_REMINDER:
            work += await work_in_documents(store.profile(id), since=(backed_up or 0) + 0.1)
    is_old = backed_up is not None and store.now() - backed_up > 30 * _DAY
    return work >= _WORTH_A_REMINDER or (is_old and work > 0)
