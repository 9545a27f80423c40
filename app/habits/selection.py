"""Which of a person's own games are looked at."""

from dataclasses import dataclass
from typing import NamedTuple

import chess

from app.game.pace import speed_of
from app.game.result import Fate, Result
from app.library.library import Library
from app.store.document import fitting
from app.store.game_record import Summary
from app.store.profiles import Profile

_LATEST_GAMES = 300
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

    @property
    def result(self) -> Result:
        assert self.summary.result
        return self.summary.result

    @property
    def fate(self) -> Fate:
        return self.result.fate_of(self.color)

    @property
    def rating(self) -> int | None:
        return self.summary.player(self.color).rating


async def own_games(library: Library, selection: Selection) -> list[OwnGame]:
    """Finished games, newest first."""
    period, games = selection.period, list[OwnGame]()
    since = library.store.now() - int(period) * _DAY if period.isdecimal() else float("-inf")
    most = _LATEST_GAMES if period == "latest" else None
    async for page in library.newest_in_pages():
        sides = library.identity.sides_of(page)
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
    return games[:most]
