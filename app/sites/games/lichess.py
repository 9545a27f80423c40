"""Lichess's export of a user's games, and of the game or study behind a link."""

import re
from urllib.parse import urlencode

from app.sites.games.site import SILENCE, Games, SiteError, Trouble, answer_to, read_game, read_object
from app.sites.http import LICHESS, Http, Request

_CONTENT = {"pgnInJson": "true", "clocks": "true", "evals": "true", "opening": "true"}
_CHESS = {"standard", "chess960", "fromPosition"}
_SITE = r"(?:https?://)?(?:www\.)?lichess\.org/"
_ID = "[A-Za-z0-9]{8}"
# A player's own link to a game has four more characters, which are secret and are not sent.
_GAME_LINK = re.compile(rf"{_SITE}({_ID})(?:[A-Za-z0-9]{{4}})?(?:/white|/black)?/?(?:[?#]\S*)?")
_STUDY_LINK = re.compile(rf"{_SITE}study/({_ID}(?:/{_ID})?)/?(?:[?#]\S*)?")
_PAGES = {"analysis", "training", "practice", "streamer", "features", "insights"}


class Lichess:
    title = "Lichess"
    host = "lichess.org"

    def newer(self, http: Http, name: str, time: int) -> Games:
        return self._games(http, name, {"since": time + 1, "sort": "dateAsc"})

    def older(self, http: Http, name: str, time: int | None, most: int) -> Games:
        return self._games(http, name, {"max": most} | ({"until": time - 1} if time else {}))

    def export_page(self, name: str) -> str:
        return f"{LICHESS}/@/{name}/download"

    async def _games(self, http: Http, name: str, query: dict[str, object]) -> Games:
        url = f"{LICHESS}/api/games/user/{name}?{urlencode({**query, **_CONTENT})}"
        try:
            async with answer_to(http, Request(url, headers={"Accept": "application/x-ndjson"})) as response:
                async for line in response.lines(silence=SILENCE):
                    if line.strip():
                        yield read_game(read_object(line), "createdAt", "variant", _CHESS)
        except SiteError as error:
            if error.trouble is not Trouble.NOT_FOUND:
                raise
            # Lichess also answers 404 to a browser that it takes for a crawler.
            raise SiteError(Trouble.REFUSED if await _exists(http, name) else Trouble.NO_SUCH_NAME) from None


async def _exists(http: Http, name: str) -> bool:
    try:
        async with answer_to(http, Request(f"{LICHESS}/api/user/{name}")) as response:
            return not read_object(await response.read()).get("disabled")
    except SiteError as error:
        if error.trouble is not Trouble.NOT_FOUND:
            raise
        return False


def pgn_address(link: str) -> str | None:
    """Where the PGN of a linked game or study is. None for any other text."""
    if study := _STUDY_LINK.fullmatch(link.strip()):
        return f"{LICHESS}/api/study/{study[1]}.pgn?orientation=true"
    if (game := _GAME_LINK.fullmatch(link.strip())) and game[1] not in _PAGES:
        return f"{LICHESS}/game/export/{game[1]}?clocks=true&evals=true"
    return None


async def fetch_pgn(http: Http, address: str) -> str:
    """Raises `SiteError`."""
    async with answer_to(http, Request(address, headers={"Accept": "application/x-chess-pgn"})) as response:
        return (await response.read()).decode(errors="replace")
