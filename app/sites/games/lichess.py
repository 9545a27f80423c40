"""Lichess's export of a user's games, and of one game or study.

It orders games by when they began, so a running one is pending under that time. A pending span, "FROM-TO",
stands for the correspondence games that began within it.
"""

import contextlib
import re
from collections.abc import Collection
from urllib.parse import urlencode

from app.sites.client import Call, Client, Json, SiteError, Trouble
from app.sites.games.site import Games, Pending, SiteGame, read_game
from app.sites.http import LICHESS
from app.wording import sites as words

RUNNING = ("created", "started")
_CONTENT = {"pgnInJson": "true", "clocks": "true", "evals": "true", "opening": "true", "ongoing": "true"}
_SPAN = re.compile(r"([0-9]+)(?:-([0-9]+))?")
_PGN = "application/x-chess-pgn"


class Lichess:
    host = LICHESS

    def newer(self, client: Client, name: str, time: int) -> Games:
        return _games(client, name, since=time + 1, sort="dateAsc")

    def older(self, client: Client, name: str, time: int | None, most: int) -> Games:
        return _games(client, name, max=most, **({"until": time - 1} if time else {}))

    async def again(self, client: Client, name: str, pending: Collection[str]) -> Games:
        running = [game async for game in _games(client, name, finished="false")]
        for game in running:
            yield game
        for span in filter(None, (_SPAN.fullmatch(each) for each in pending if Pending(each) not in running)):
            speed = {"perfType": "correspondence"} if span[2] else {}
            async for game in _games(client, name, since=span[1], until=int(span[2] or span[1]) + 1, **speed):
                yield game

    def still_to_come(self, pending: Collection[str]) -> str:
        if len(pending) == 1:
            return "1 game is still going on. A fetch after its end brings it."
        return f"{len(pending)} games are still going on. A fetch after their end brings them."

    def export_page(self, name: str) -> str:
        return f"{LICHESS.address}/@/{name}/download"


def exported_game(client: Client, data: Json) -> SiteGame | Pending:
    game = read_game(client, data, "createdAt", "variant")
    if data.get("status") in RUNNING:
        return Pending(str(game.time))
    if data.get("status") == "timeout":  # the PGN blames the clock where a player left
        return SiteGame(
            game.time, game.pgn.replace('[Termination "Time forfeit"]', '[Termination "Abandoned"]')
        )
    return game


async def _games(client: Client, name: str, **query: object) -> Games:
    path = f"/api/games/user/{name}?{urlencode({**query, **_CONTENT})}"
    try:
        async with contextlib.aclosing(client.stream(Call.DOWNLOAD, path)) as lines:
            async for data in lines:
                if data:
                    yield exported_game(client, data)
    except SiteError as error:
        if error.trouble is not Trouble.NOT_FOUND:
            raise
        if await _exists(client, name):  # Lichess also answers 404 to a browser that it takes for a crawler
            raise client.error(words.REFUSED) from None
        raise client.error(words.NO_SUCH_NAME, Trouble.NO_SUCH_NAME, name=name) from None


async def _exists(client: Client, name: str) -> bool:
    try:
        return not (await client.call(Call.ACCOUNT, "GET", f"/api/user/{name}")).get("disabled")
    except SiteError as error:
        if error.trouble is not Trouble.NOT_FOUND:
            raise
        return False


async def export_game(client: Client, id: str) -> Json:
    """An unknown game cannot be told from a break: its 404 has no CORS header."""
    return await client.call(Call.EXPORT, "GET", f"/game/export/{id}?pgnInJson=true&clocks=true&opening=true")


async def game_pgn(client: Client, id: str) -> str:
    try:
        return await client.read(Call.EXPORT, "GET", f"/game/export/{id}?clocks=true&evals=true", accept=_PGN)
    except SiteError as error:
        if error.trouble not in (Trouble.NO_ANSWER, Trouble.NOT_FOUND):
            raise
    await client.call(
        Call.WATCH, "GET", "/api/tv/channels"
    )  # a small answer, which shows that Lichess is there
    raise client.error(words.NO_SUCH_GAME, Trouble.NOT_FOUND)


async def study_pgn(client: Client, id: str) -> str:
    try:
        return await client.read(Call.DOWNLOAD, "GET", f"/api/study/{id}.pgn?orientation=true", accept=_PGN)
    except SiteError as error:
        causes = {Trouble.FORBIDDEN: words.PRIVATE_STUDY, Trouble.NOT_FOUND: words.NO_SUCH_STUDY}
        raise SiteError(causes.get(error.trouble, str(error)), error.trouble) from None
