"""From the files that a person chose to games in the library."""

import enum
from collections.abc import AsyncIterator, Iterable, Iterator
from dataclasses import replace

from app.library.library import Library
from app.pgn import Entry, Problem, index_pgn, read_entry
from app.store.backup import looks_like_backup
from app.store.space import CAPACITY, size_of, space_used

_ROOM_FOR_PLAY = 400_000  # characters


class Added(enum.Enum):
    NEW = enum.auto()
    KNOWN = enum.auto()
    REFUSED = enum.auto()
    NO_ROOM = enum.auto()


def index_files(files: Iterable[tuple[str, bytes]]) -> Iterator[Entry | Problem]:
    """`index_pgn` of several named files. Each problem names its file, and notes become problems."""
    for name, data in files:
        if looks_like_backup(data):
            yield Problem("this is a backup. Choose it by itself to restore it.", file=name)
            continue
        for item in index_pgn(data):
            if isinstance(item, Entry) and item.note:
                yield Problem(item.note, file=name)
                item = replace(item, note="")
            yield replace(item, file=name)


async def add_each(
    entries: Iterable[Entry], library: Library, problems: list[Problem]
) -> AsyncIterator[Added]:
    """One game a step. It stops short of filling the storage, which would leave no room for the next game."""
    records = library.store.records
    room = CAPACITY - _ROOM_FOR_PLAY - space_used(records)
    for entry in entries:
        if room < 0 or records.unsaved:
            yield Added.NO_ROOM
            return
        reading = read_entry(entry)
        problems.extend(reading.problems)
        if not reading.games:
            yield Added.REFUSED
            continue
        game, is_new = await library.add(reading.games[0])
        room -= size_of(records, library.profile.games.key(game.id)) if is_new else 0
        yield Added.NEW if is_new else Added.KNOWN
