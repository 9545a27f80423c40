"""How a person's games went: the rating that a site gave them, how they were lost, and by opening."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import chess

from app.game.game import Origin
from app.game.pace import Speed, speed_of
from app.game.result import Fate, Reason
from app.habits.selection import OwnGame
from app.library.library import Library
from app.library.opening_names import known_openings, name_openings
from app.library.per_game import PerGame
from app.library.site_ratings import CHESS_COM, LICHESS, site_of
from app.openings.data import OpeningData
from app.train.drills_from_library import accuracies

K = TypeVar("K", bound=Hashable)
_AT_ONCE = 100


class Pool(NamedTuple):
    """A site has a rating for each speed. `site` is empty where a file does not name one."""

    site: str
    speed: Speed


class Line(NamedTuple):
    opening: str
    color: chess.Color


@dataclass(frozen=True)
class Results:
    """Each has its games newest first, and the greatest group comes first."""

    rated: dict[Pool, list[OwnGame]]
    losses: dict[Reason, list[OwnGame]]
    openings: dict[Line, list[OwnGame]]
    accuracies: list[tuple[float, float]]  # of the reviewed ones, oldest first, each after its time


async def results_of(library: Library, data: OpeningData, games: Sequence[OwnGame]) -> Results:
    async def read_sites(ids: list[str]) -> AsyncIterator[tuple[str, str]]:
        async for id, site in library.parts(ids, lambda record: site_of(record.body().get("source", ""))):
            yield id, site

    summaries = [game.summary for game in games]
    rated = [game for game in games if game.rating and game.summary.origin in (Origin.IMPORTED, Origin.SITE)]
    kept, rated_summaries = PerGame(library, "sites", 1, lambda _: ""), [game.summary for game in rated]
    async for _ in kept.refresh(rated_summaries, read_sites, _AT_ONCE):
        pass
    await name_openings(library, data, summaries)
    sites, openings = kept.at_hand(rated_summaries), await known_openings(library, summaries)
    accuracy = await accuracies(library, summaries)
    return Results(
        _grouped(rated, lambda game: _pool(game, sites.get(game.summary.id, ""))),
        _grouped((game for game in games if game.fate is Fate.LOST), lambda game: game.result.reason),
        _grouped(
            (game for game in games if game.summary.id in openings),
            lambda game: Line(openings[game.summary.id][1].partition(":")[0], game.color),
        ),
        [(game.started, accuracy[game.id]) for game in reversed(summaries) if game.id in accuracy],
    )


def _pool(game: OwnGame, site: str) -> Pool:
    control = game.summary.time_control
    is_rapid = (
        site == CHESS_COM and control.initial and speed_of(control) is Speed.SLOW
    )  # it has no classical
    site = LICHESS if game.summary.origin is Origin.SITE else site
    return Pool(site, Speed.RAPID if is_rapid else speed_of(control))


def _grouped(games: Iterable[OwnGame], key: Callable[[OwnGame], K]) -> dict[K, list[OwnGame]]:
    groups = defaultdict(list)
    for game in games:
        groups[key(game)].append(game)
    return dict(sorted(groups.items(), key=lambda item: -len(item[1])))
