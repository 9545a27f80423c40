"""Which games the Games screen lists. The search and the filters last for the visit, so Back finds them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from operator import attrgetter
from typing import Any

import chess

from app.core.slices import in_slices
from app.core.text_search import searchable
from app.game.dates import Precision
from app.game.pace import speed_of
from app.library.collections import Collection
from app.library.library import Library
from app.library.opening_names import Named, known_openings, tagged_openings
from app.store.game_record import Summary
from app.train.drills_from_library import accuracies
from app.wording.status import ENDINGS

_NO_OPENING = "", ""
_ORDERS: dict[str, Callable[[Summary], Any]] = {
    # Importing and reviewing save a finished game, and must not move it.
    "newest": lambda game: (
        game.started if game.result and game.precision is not Precision.NONE else game.saved
    ),
    "saved": attrgetter("saved"),
    "started": lambda game: (game.precision is not Precision.NONE, game.started),
}
_DATE_FORMATS = {Precision.MONTH: "%b %Y", Precision.YEAR: "%Y"}


@dataclass(frozen=True)
class Filter:
    """An empty field lets every game through. `color` and a `result` other than a draw are the person's."""

    color: str = ""
    result: str = ""  # a `Fate`, or "unfinished"
    speed: str = ""
    opening: str = ""  # a family
    since: str = ""  # as 2025-01-31
    until: str = ""
    collection: str = ""
    order: str = "newest"  # or "saved" or "started"; a collection has its own


@lru_cache(maxsize=4096)
def _dates(day: date, precision: Precision) -> tuple[str, str]:
    """As it is shown, and as people may search for it."""
    if precision is Precision.NONE:
        return "", ""
    shown = f"{day.day} {day:%b %Y}" if precision is Precision.DAY else format(day, _DATE_FORMATS[precision])
    return shown, f"{day:%B %Y-%m-%d %Y.%m.%d}" if precision is Precision.DAY else ""


def facts_of(game: Summary) -> list[str]:
    moves = (game.plies + 1) // 2
    facts = [
        _dates(date.fromtimestamp(game.started), game.precision)[0],
        f"{moves:,} move{'s' * (moves != 1)}",
        str(game.time_control) if game.time_control else "",
        ENDINGS.get(game.result.reason, "") if game.result else "",
    ]
    return list(filter(None, facts))


class GameFinder:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._games: dict[str, Summary] = {}
        self._orders: dict[str, list[Summary]] = {}
        self._sides: dict[str, chess.Color | None] = {}
        self._openings: dict[str, Named] = {}
        self._accuracies: dict[str, float] = {}
        self._texts: dict[str, tuple[tuple[object, ...], str]] = {}  # each with what it was made from
        self.filter, self.query = Filter(), ""
        self.collections: list[Collection] = []
        self.families: list[str] = []  # the commonest first
        self.is_whole = False

    @property
    def total(self) -> int:
        return len(self._games)

    @property
    def collection(self) -> Collection | None:
        return next((each for each in self.collections if each.id == self.filter.collection), None)

    async def begin(self, count: int) -> None:
        """Enough to draw the first rows, however large the library is. Unless `is_whole`, `refresh` next."""
        latest = await self._library.last_changed(count)
        if len(latest) < count:
            await self.refresh()
            return
        latest += (await self._library.newest())[:count]
        await self._take(list((self._games | {game.id: game for game in latest}).values()), is_whole=False)

    async def refresh(self) -> None:
        await self._take(await self._library.index(), is_whole=True)

    async def _take(self, games: list[Summary], *, is_whole: bool) -> None:
        library = self._library
        if is_whole:
            self._accuracies = await accuracies(library, games)
            self.collections = await library.collections.all()
        sides = library.identity.sides_of(games)
        openings = (
            await known_openings(library, games) if is_whole else self._openings | tagged_openings(games)
        )
        sources = ((game, sides[game.id], openings.get(game.id, _NO_OPENING)) for game in games)
        stale = [source for source in sources if self._texts.get(source[0].id, ((), ""))[0] != source]
        async for source, _ in in_slices(stale):
            self._texts[source[0].id] = source, _search_text(*source)
        self._games, self._orders = {game.id: game for game in games}, {}
        self._sides, self._openings, self.is_whole = sides, openings, is_whole
        families = Counter(name.partition(":")[0] for _, name in openings.values())
        self.families = [family for family, _ in families.most_common()]
        if is_whole and self.collection is None:
            self.filter = replace(self.filter, collection="")

    async def has_new_accuracy(self, games: list[Summary]) -> bool:
        before = [self.findings(game) for game in games]
        self._accuracies = await accuracies(self._library, list(self._games.values()))
        return before != [self.findings(game) for game in games]

    def side(self, game: Summary) -> chess.Color | None:
        return self._sides.get(game.id)

    def findings(self, game: Summary) -> list[str]:
        """The opening and the accuracy, where they have been worked out."""
        accuracy = self._accuracies.get(game.id)
        opening = " ".join(self._openings.get(game.id, _NO_OPENING)).strip()
        return list(filter(None, (opening, "" if accuracy is None else f"{accuracy:.0f}% accuracy")))

    def filtered(self) -> tuple[list[Summary], list[str]]:
        """The games that the filter lets through, in order, and the `searchable` text of each."""
        if self.filter.collection:
            ids = self.collection.games if self.collection else ()
            games = [self._games[id] for id in ids if id in self._games]
        else:
            order = self.filter.order
            if order not in self._orders:
                self._orders[order] = sorted(self._games.values(), key=_ORDERS[order], reverse=True)
            games = self._orders[order]
        for passes in self._tests():
            games = list(filter(passes, games))
        return games, [self._texts[game.id][1] for game in games]

    def _tests(self) -> Iterator[Callable[[Summary], bool]]:
        wanted = self.filter
        if wanted.color:
            yield lambda game: self.side(game) is (wanted.color == "white")
        if wanted.result:
            yield lambda game: _fate(game, self.side(game)) == wanted.result
        if wanted.speed:
            yield lambda game: speed_of(game.time_control) == wanted.speed
        if wanted.opening:
            yield lambda game: self._openings.get(game.id, _NO_OPENING)[1].partition(":")[0] == wanted.opening
        if wanted.since or wanted.until:
            last = wanted.until or date.max.isoformat()
            yield (
                lambda game: (
                    game.precision is not Precision.NONE
                    and wanted.since <= date.fromtimestamp(game.started).isoformat() <= last
                )
            )


def _fate(game: Summary, side: chess.Color | None) -> str:
    if game.result is None:
        return "unfinished"
    return "" if side is None and game.result.winner is not None else game.result.fate_of(bool(side))


def _search_text(game: Summary, side: chess.Color | None, opening: Named) -> str:
    players = (f"{player.name} {player.rating or ''}" for player in (game.white, game.black))
    fate = _fate(game, side)
    score = f"{game.result.score} {'draw ½-½' * (fate == 'drawn')}" if game.result else ""
    speed = speed_of(game.time_control) if game.time_control.initial else ""
    dates = _dates(date.fromtimestamp(game.started), game.precision)[1]
    return searchable(game.title, *players, score, fate, speed, dates, *facts_of(game), *opening)
