"""Chess.com's monthly archives. A month that it lists and then does not have is pending."""

import calendar
import re
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

from app.sites.client import Call, Client, SiteError, Trouble
from app.sites.games.site import Games, Pending, SiteGame, read_game
from app.sites.http import CHESS_COM
from app.wording.sites import NO_SUCH_NAME, REFUSED

_MONTH = re.compile(r"([0-9]{4})/(0[1-9]|1[0-2])$")
_DAY = 86_400  # an archive's month need not begin at midnight in UTC


class ChessCom:
    host = CHESS_COM

    async def newer(self, client: Client, name: str, time: int) -> Games:
        for month in await _months(client, name):
            if month >= _month_of(time - _DAY):
                for game in await _games(client, name, month):
                    if isinstance(game, Pending) or game.time > time:
                        yield game

    async def older(self, client: Client, name: str, time: int | None, most: int) -> Games:
        for month in reversed(await _months(client, name)):
            if most and (time is None or month <= _month_of(time + _DAY)):
                for game in reversed(await _games(client, name, month)):
                    if most and (isinstance(game, Pending) or time is None or game.time < time):
                        most -= isinstance(game, SiteGame)
                        yield game

    async def again(self, client: Client, name: str, pending: Collection[str]) -> Games:
        for month in filter(_MONTH.match, pending):
            for game in await _games(client, name, month):
                yield game

    def still_to_come(self, pending: Collection[str]) -> str:
        months = filter(None, map(_MONTH.match, sorted(pending)))
        named = ", ".join(f"{calendar.month_name[int(month[2])]} {month[1]}" for month in months)
        return f"Chess.com did not give the games of {named}. The next fetch asks for them again."

    def export_page(self, name: str) -> str:
        return f"https://www.chess.com/games/archive/{name}"


def _month_of(time: int) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y/%m}"


async def _listed(client: Client, name: str, path: str, field: str) -> list[Any] | None:
    """None where the site does not have that."""
    try:
        text = await client.read(Call.DOWNLOAD, "GET", f"/pub/player/{name.lower()}/games/{path}")
    except SiteError as error:
        if error.trouble is Trouble.NOT_FOUND:
            return None
        raise
    if not isinstance(items := client.object_in(text).get(field), list):
        raise client.error(REFUSED)
    return items


async def _months(client: Client, name: str) -> list[str]:
    """Such as "2026/03", oldest first. Only the month is taken from the addresses that the site lists."""
    if (archives := await _listed(client, name, "archives", "archives")) is None:
        raise client.error(NO_SUCH_NAME, Trouble.NO_SUCH_NAME, name=name)
    return sorted(match[0] for address in archives if (match := _MONTH.search(str(address))))


async def _games(client: Client, name: str, month: str) -> Sequence[SiteGame | Pending]:
    """Oldest first."""
    if (games := await _listed(client, name, month, "games")) is None:
        return [Pending(month)]
    return sorted(read_game(client, data, "end_time", "rules") for data in games)
