"""Chess.com's monthly archives."""

import re
from datetime import UTC, datetime
from typing import Any

from app.sites.games.site import Games, SiteError, SiteGame, Trouble, answer_to, read_game, read_object
from app.sites.http import CHESS_COM, Http, Request

_CHESS = {"chess", "chess960"}
_MONTH = re.compile(r"/games/([0-9]{4}/[0-9]{2})$")
_DAY = 86_400  # an archive's month need not begin at midnight in UTC


class ChessCom:
    title = "Chess.com"
    host = "api.chess.com"

    async def newer(self, http: Http, name: str, time: int) -> Games:
        for month in await _months(http, name):
            if month >= _month_of(time - _DAY):
                for game in await _games(http, name, month):
                    if game.time > time:
                        yield game

    async def older(self, http: Http, name: str, time: int | None, most: int) -> Games:
        for month in reversed(await _months(http, name)):
            if most and (time is None or month <= _month_of(time + _DAY)):
                games = [game for game in await _games(http, name, month) if time is None or game.time < time]
                for game in games[::-1][:most]:
                    most -= 1
                    yield game

    def export_page(self, name: str) -> str:
        return f"https://www.chess.com/games/archive/{name}"


def _month_of(time: int) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y/%m}"


async def _listed(http: Http, name: str, path: str, field: str) -> list[Any]:
    async with answer_to(http, Request(f"{CHESS_COM}/pub/player/{name.lower()}/games/{path}")) as response:
        items = read_object(await response.read()).get(field)
    if not isinstance(items, list):
        raise SiteError(Trouble.REFUSED)
    return items


async def _months(http: Http, name: str) -> list[str]:
    """Such as "2026/03", oldest first. Only the month is taken from the addresses that the site lists."""
    try:
        archives = await _listed(http, name, "archives", "archives")
    except SiteError as error:
        raise SiteError(
            Trouble.NO_SUCH_NAME if error.trouble is Trouble.NOT_FOUND else error.trouble
        ) from None
    return sorted(match[1] for address in archives if (match := _MONTH.search(str(address))))


async def _games(http: Http, name: str, month: str) -> list[SiteGame]:
    """Oldest first."""
    return sorted(
        read_game(data, "end_time", "rules", _CHESS) for data in await _listed(http, name, month, "games")
    )
