"""The findings of a profile's own games, kept so that each game is examined once."""

import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chess

from app.coach.diagnosis import Diagnosis, Played
from app.coach.examination import examine
from app.coach.findings import Findings
from app.coach.pace import speed_of
from app.core.slices import in_slices
from app.library.library import Library
from app.library.ratings import game_rating
from app.openings.data import OpeningData
from app.store.document import fitting
from app.store.game_record import Summary
from app.store.profiles import Profile

_LATEST_GAMES = 300
_VERSION = 1  # raise it when `examine` changes
_BATCH = 20
_DAY = 86_400


@dataclass
class Selection:
    """`period` is "latest", "all" or a number of days. An empty `speed` or `color` stands for any."""

    period: str = "latest"
    speed: str = ""
    color: str = ""

    @classmethod
    def of(cls, profile: Profile) -> "Selection":
        return cls(**fitting(profile.document("progress-filters").entries(), cls()))

    def keep(self, profile: Profile) -> None:
        profile.document("progress-filters").update(vars(self))


class OwnGame(NamedTuple):
    summary: Summary
    color: chess.Color


class Notebook:
    def __init__(self, library: Library, openings: OpeningData) -> None:
        self._library = library
        self._openings = openings
        self._kept = library.profile.derived("habits")
        self._read: dict[OwnGame, Findings | None] = {}

    async def select(self, selection: Selection) -> list[OwnGame]:
        """Finished games, newest first."""
        period, games = selection.period, list[OwnGame]()
        since = self._library.store.now() - int(period) * _DAY if period.isdecimal() else float("-inf")
        most = _LATEST_GAMES if period == "latest" else None
        async for page in self._library.newest_in_pages():
            sides = self._library.identity.sides_of(page)
            games += (
                OwnGame(game, color)
                for game in page
                if game.result
                and (color := sides[game.id]) is not None
                and game.started >= since
                and selection.color in ("", chess.COLOR_NAMES[color])
                and (not selection.speed or selection.speed == speed_of(game.time_control))
            )
            if (most and len(games) >= most) or (page and page[-1].started < since):
                break
        await self._kept.all()
        return games[:most]

    def unexamined(self, games: Sequence[OwnGame]) -> list[OwnGame]:
        """Those that are new, have changed, or have changed hands."""
        for game in games:
            if game not in self._read:
                with contextlib.suppress(ValueError, TypeError):
                    *stamp, findings = self._kept.loaded.get(game.summary.id, ())
                    if stamp == _stamp(game):
                        self._read[game] = findings and Findings.from_json(findings)
        return [game for game in games if game not in self._read]

    async def examine(self, games: Sequence[OwnGame]) -> AsyncIterator[int]:
        """Yields how many are done, after each batch is stored."""
        names = await self._openings.names_if_there() if games else None
        for start in range(0, len(games), _BATCH):
            found = {}
            async for own, _ in in_slices(games[start : start + _BATCH]):
                game = await self._library.load(own.summary.id)
                findings = self._read[own] = examine(game, own.color, names) if game else None
                found[own.summary.id] = [*_stamp(own), findings and findings.to_json()]
            await self._kept.update(found)
            yield start + len(found)

    def diagnose(self, games: Sequence[OwnGame]) -> Diagnosis:
        """Of those that have been examined."""
        self.unexamined(games)
        played = [
            Played(game.summary.id, game.summary.started, findings)
            for game in games
            if (findings := self._read.get(game))
        ]
        return Diagnosis(played, game_rating(self._library.profile).value)


def _stamp(game: OwnGame) -> list[object]:
    return [_VERSION, game.summary.saved, game.summary.is_reviewed, game.color]
