"""From the files that a person chose to games in the library."""

import enum
import re
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import chess.pgn

from app.core.slices import in_slices
from app.game.fingerprint import fingerprint, fingerprint_of, short_hash
from app.game.game import Game, Origin
from app.library.collections import Collection, tidy_name
from app.library.library import Library
from app.library.own_openings import ArrivingLines
from app.pgn import Entry, Problem, index_pgn, read_pgn
from app.pgn.convert import from_pgn, from_tags
from app.pgn.plain import holds_notes_of, notes_of, plain_moves
from app.pgn.reader import read_entry_in_slices
from app.pgn.writer import write_pgn_in_slices
from app.store.archive import NoRoomError
from app.store.backup import looks_like_backup
from app.store.envelope import unseal
from app.store.game_record import decode_summary, encode_game, encode_unread

# Playing a game's moves takes twenty times as long as storing it. So past this many, a game in a site's
# plain format is stored as it is, and its moves are read, as strictly, when it is opened.
CHECKED_AT_ONCE = 200
_SUFFIXES = re.compile(r"(?:\.(?:pgn|txt|zip|gz|zst|bz2|xz)| \(\d+\))+$", re.IGNORECASE)
_BATCH_GAMES, _BATCH_SECONDS = 200, 0.3


class Added(enum.Enum):
    NEW = enum.auto()
    KNOWN = enum.auto()
    CONTINUED = enum.auto()  # the library had it unfinished
    REFUSED = enum.auto()
    NO_ROOM = enum.auto()


def index_files(files: Iterable[tuple[str, bytes]], encoding: str | None = None) -> Iterator[Entry | Problem]:
    """`index_pgn` of several named files. Each entry and each problem names its file."""
    for name, data in files:
        if looks_like_backup(data):
            yield Problem("this is a backup. Choose it by itself to restore it.", file=name)
            continue
        for item in index_pgn(data, encoding):
            yield replace(item, file=name)


def collection_name(file_name: str, entries: list[Entry]) -> str:
    """That of the study that the games are from, or else of their file."""
    studies = {entry.tags.get("StudyName", "") for entry in entries}
    name = (studies.pop() if len(studies) == 1 else "") or _SUFFIXES.sub("", file_name).replace("_", " ")
    return tidy_name(name) or "Imported games"


@dataclass(frozen=True)
class _Arrival:
    """`game` has the fingerprint as its id. With `unread`, its moves in SAN, it has none yet."""

    game: Game
    unread: Sequence[str] = ()

    @property
    def plies(self) -> int:
        return len(self.unread or self.game.plies)


class Importer:
    """One import. `ids` holds the library's id of each game in order, and `new_ids` those that it added.

    A game that the library has is not added again. If it comes with notes, the library's game takes them;
    only if that would cost it notes of its own are both kept. The same goes for further moves and a result.
    """

    def __init__(self, library: Library, origin: Origin = Origin.IMPORTED) -> None:
        self._library = library
        self._origin = origin
        self._known: dict[str, str] | None = None  # ids by id and by fingerprint
        self._unprinted: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        self._unfinished: dict[str, int] = {}  # the plies of each, by id
        self._batch: dict[str, str] = {}
        self._lines = ArrivingLines(library)
        self._read = 0
        self.ids: list[str] = []
        self.new_ids: list[str] = []
        self.problems: list[Problem] = []
        self.counts: Counter[Added] = Counter()
        self.unchecked = 0
        self.has_room = True

    async def add_text(self, pgn: str) -> None:
        def entries() -> Iterator[Entry]:
            for item in index_pgn(pgn):
                if isinstance(item, Problem):
                    self.problems.append(item)
                else:
                    yield item

        async for _ in self.add_each(entries()):
            pass

    async def add_each(self, entries: Iterable[Entry]) -> AsyncIterator[Added]:
        """One step for each game, once it is stored. It stops short of using the room for play."""
        waiting: list[tuple[Added, str]] = []
        deadline = time.monotonic() + _BATCH_SECONDS
        async for entry, _ in in_slices(entries):
            arrival = await self._arrival(entry)
            waiting.append(await self._admit(arrival) if arrival else (Added.REFUSED, ""))
            if len(waiting) >= _BATCH_GAMES or time.monotonic() > deadline:
                for outcome in await self._store(waiting):
                    yield outcome
                if not self.has_room:
                    return
                waiting, deadline = [], time.monotonic() + _BATCH_SECONDS
        for outcome in await self._store(waiting):
            yield outcome

    async def add_tree(self, tree: chess.pgn.Game, source: str = "") -> tuple[Game, bool]:
        """The library's game for a tree, and whether it is new there. `source` is the tree's text.

        It is saved as a played one is: even with no room, it stays in memory.
        """
        game = from_pgn(tree, self._library.store.now(), source=source or await write_pgn_in_slices(tree))
        outcome, id = await self._admit(_Arrival(game))
        self._batch.clear()
        if outcome is not Added.NEW and (known := await self._library.load(id)):
            return known, outcome is Added.CONTINUED
        self._library.save(game)
        return game, True

    async def collect(self, name: str) -> Collection | None:
        """Put the games in the collection of this name, which is made if there is none."""
        if not self.ids:
            return None
        collections = self._library.collections
        if old := next((each for each in await collections.all() if each.name == name), None):
            await collections.append(old.id, self.ids)
        return old or await collections.create(name, self.ids)

    async def _arrival(self, entry: Entry) -> _Arrival | None:
        now = self._library.store.now()
        self._read += 1
        if self._read > CHECKED_AT_ONCE and (sans := plain_moves(entry)):
            game = from_tags(entry, sans, now)
            game.id = fingerprint(entry.tags, (game.white.name, game.black.name), game.title, sans)
            return _Arrival(game, sans)
        reading = await read_entry_in_slices(entry)
        self.problems.extend(reading.problems)
        return _Arrival(from_pgn(reading.games[0], now)) if reading.games else None

    async def _admit(self, arrival: _Arrival) -> tuple[Added, str]:
        game, plies = arrival.game, arrival.plies
        game.origin = self._origin
        known, own_print = await self._known_games(game, plies), game.id
        if id := known.get(game.id):
            goes_further = id in self._unfinished and (plies > self._unfinished[id] or game.result)
            if await (self._continues if goes_further else self._absorbs)(id, arrival):
                return Added.CONTINUED if goes_further else Added.KNOWN, id
            apart = [*sorted(notes_of(game.source)), *([str(plies)] if goes_further else [])]
            game.id = f"{game.id}-{short_hash(' '.join(apart))[:6]}"
            if game.id in known:
                return Added.KNOWN, game.id
        now = self._library.store.now()
        text = encode_unread(game, plies, own_print, now) if arrival.unread else encode_game(game, now)
        self._batch[self._library.profile.games.key(game.id)] = text
        if arrival.unread:
            self.unchecked += 1
            self._lines.note(decode_summary(game.id, unseal(text)), arrival.unread)
        known[game.id] = game.id
        if game.result is None:
            self._unfinished[game.id] = plies
        return Added.NEW, game.id

    async def _known_games(self, game: Game, plies: int) -> dict[str, str]:
        if self._known is None:
            index = await self._library.index()
            self._known = {each.fingerprint: each.id for each in index} | {each.id: each.id for each in index}
            self._unfinished = {each.id: each.plies for each in index if each.result is None}
            for each in index:
                if not each.fingerprint:
                    self._unprinted[each.white.name, each.black.name, each.plies].append(each.id)
        # The first release stored no fingerprints. Only games that could be this one are read for theirs.
        for id in self._unprinted.pop((game.white.name, game.black.name, plies), ()):
            if old := await self._library.load(id):
                self._known.setdefault(fingerprint_of(old), id)
        return self._known

    async def _continues(self, id: str, arrival: _Arrival) -> bool:
        """Whether the library's game, which was still going on, has become the one that has arrived."""
        await self._flush()
        known, source = await self._library.load(id), arrival.game.source
        if known is None or known.origin is Origin.HERE or not holds_notes_of(source, known.source):
            return False
        later = from_pgn(read_pgn(source).games[0], known.started, source=source)
        if later.board.move_stack[: len(known.plies)] != known.board.move_stack:
            return False
        self._library.amend(known, lambda game: game.take_over(later))
        self._unfinished[id] = len(later.plies)
        if later.result:
            del self._unfinished[id]
        return True

    async def _absorbs(self, id: str, arrival: _Arrival) -> bool:
        """Whether the library's game can stand for the one that has arrived, taking over its notes."""
        source = arrival.game.source
        if not notes_of(source):
            return True
        await self._flush()  # the twin may be in this very batch
        known = await self._library.load(id)
        if known is None or holds_notes_of(known.source, source):
            return known is not None
        if len(known.plies) != arrival.plies or not holds_notes_of(source, known.source):
            return False
        self._library.amend(known, lambda game: setattr(game, "source", source))
        return True

    async def _flush(self) -> None:
        try:
            if self._batch and self.has_room:
                await self._library.put(self._batch)
                self._batch = {}
                await self._lines.store()
        except NoRoomError:
            self.has_room = False

    async def _store(self, waiting: list[tuple[Added, str]]) -> list[Added]:
        await self._flush()
        outcomes = []
        for outcome, id in waiting:
            if self._library.profile.games.key(id) in self._batch:
                outcome = Added.NO_ROOM
            elif id:
                self.ids.append(id)
            if outcome is Added.NEW:
                self.new_ids.append(id)
            outcomes.append(outcome)
        self.counts.update(outcomes)
        return outcomes
