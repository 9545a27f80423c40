"""When to suggest a backup."""

from app.store.profiles import Store

_DAY = 24 * 3600
_GAMES_WORTH_A_REMINDER = 10


def last_backup(store: Store) -> float | None:
    time = store.document("device").get("backed_up")
    return float(time) if isinstance(time, int | float) else None


def note_backup(store: Store) -> None:
    store.document("device").update({"backed_up": store.now(), "games_backed_up": _game_count(store)})


def postpone_reminder(store: Store) -> None:
    store.document("device").set("reminded", store.now())


def is_reminder_due(store: Store) -> bool:
    """After ten new games, or a month with any; and at most once a week."""
    device, backed_up = store.document("device"), last_backup(store)
    new_games = _game_count(store) - int(device.get("games_backed_up", 0))
    if store.now() - max(backed_up or 0, float(device.get("reminded", 0))) < 7 * _DAY:
        return False
    is_old = backed_up is not None and store.now() - backed_up > 30 * _DAY
    return new_games >= (1 if is_old else _GAMES_WORTH_A_REMINDER)


def _game_count(store: Store) -> int:
    """Of those played here: an imported game can be imported again."""
    return len(store.records.keys("game:"))
