"""Adding the games of a file to a library, for as long as there is room."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.pgn.convert import add_to_library
from app.pgn.index import Entry
from app.pgn.problems import Problem
from app.pgn.reader import read_entry
from app.store.profiles import Profile
from app.store.records import Records
from app.store.space import CAPACITY, size_of, space_used

Outcome = Literal["added", "known", "refused", "full"]

_ROOM_FOR_PLAY = 400_000  # characters


def add_each(
    entries: Iterable[Entry], profile: Profile, records: Records, now: float, problems: list[Problem]
) -> Iterator[Outcome]:
    """One game a step. It stops short of filling the storage, which would leave no room for the next game."""
    room = CAPACITY - _ROOM_FOR_PLAY - space_used(records)
    for entry in entries:
        if room < 0 or records.unsaved:
            yield "full"
            return
        reading = read_entry(entry)
        problems.extend(reading.problems)
        if not reading.games:
            yield "refused"
            continue
        game, is_new = add_to_library(reading.games[0], profile, now)
        room -= size_of(records, profile.library.key(game.id)) if is_new else 0
        yield "added" if is_new else "known"
