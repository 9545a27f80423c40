"""Stands in for the parts of Lichess and Chess.com that hand out finished games."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlsplit

from app.sites.http import CHESS_COM, NetworkError, Request
from tools.stand_in.server import Reply


@dataclass(frozen=True)
class Archived:
    """`time` is in seconds: on Lichess when it began, on Chess.com when it ended. `status` is Lichess's."""

    time: int
    pgn: str
    is_variant: bool = False
    status: str = "resign"
    speed: str = "rapid"

    @property
    def id(self) -> str:
        return f"{self.time:08x}"

    def on_lichess(self) -> dict[str, object]:
        about = {"id": self.id, "createdAt": self.time * 1000, "status": self.status, "pgn": self.pgn}
        return {**about, "variant": "atomic" if self.is_variant else "standard"}


@dataclass
class Archives:
    """Both sites know one player, with the same games. `linked` holds PGN by the id of a game or study.

    With a `status`, every request for games gets it. An answer breaks off after `cut_after` games, or with
    `stalls` falls silent there. Chess.com lists its `lost_months`, and answers 404 for them.
    """

    name: str
    games: list[Archived]
    linked: dict[str, str] = field(default_factory=dict)
    status: int | None = None
    cut_after: int | None = None
    stalls: bool = False
    lost_months: set[str] = field(default_factory=set)
    private_studies: set[str] = field(default_factory=set)
    seconds_per_game: float = 0
    requests: list[str] = field(default_factory=list)

    async def __call__(self, request: Request) -> Reply | None:
        self.requests.append(request.url)
        address, name = urlsplit(request.url), self.name.lower()
        path = address.path.lower()
        if path == f"/api/user/{name}":
            return Reply.json({"id": name, "username": self.name})
        if self.status:
            return Reply(b"<html>No.</html>", self.status)
        if path == f"/api/games/user/{name}":
            return Reply(self._stream(dict(parse_qsl(address.query))))
        if path.startswith(f"/pub/player/{name}/games/"):
            return self._archive(path.partition("/games/")[2])
        if path == "/api/tv/channels":
            return Reply.json({})
        if not (link := re.fullmatch(r"/game/export/(\w+)|/api/study/([\w/]+)\.pgn", address.path)):
            return None
        if link[2] in self.private_studies:
            return Reply(b"This study is now private", 403)
        game = next((game for game in self.games if game.id == link[1]), None)
        if game and request.headers.get("Accept") == "application/json":
            return Reply.json(game.on_lichess())
        pgn = self.linked.get(link[1] or link[2])
        return Reply(pgn.encode()) if pgn else None

    async def _stream(self, query: dict[str, str]) -> AsyncGenerator[bytes, None]:
        since, until = int(query.get("since", 0)), int(query.get("until", 10**15))
        is_wanted = {True: query.get("ongoing") == "true", False: query.get("finished") != "false"}
        games = [
            game
            for game in self.games
            if since <= game.time * 1000 <= until
            and is_wanted[game.status == "started"]
            and query.get("perfType", game.speed) == game.speed
        ]
        games.sort(key=lambda game: game.time, reverse=query.get("sort") != "dateAsc")
        for count, game in enumerate(games[: int(query.get("max", len(games)))]):
            line = json.dumps(game.on_lichess()).encode()
            await asyncio.sleep(self.seconds_per_game)
            async for piece in self._sent(line + b"\n", is_cut=count == self.cut_after):
                yield piece

    async def _sent(self, text: bytes, *, is_cut: bool) -> AsyncGenerator[bytes, None]:
        yield text[:8]
        if is_cut and self.stalls:
            await asyncio.Event().wait()
        if is_cut:
            raise NetworkError
        yield text[8:]

    def _archive(self, month: str) -> Reply | None:
        ended = [game for game in self.games if game.status != "started"]
        months = {game: f"{datetime.fromtimestamp(game.time, UTC):%Y/%m}" for game in ended}
        if month == "archives":
            base = f"{CHESS_COM.address}/pub/player/{self.name.lower()}/games"
            return Reply.json({"archives": [f"{base}/{each}" for each in sorted(set(months.values()))]})
        if month in self.lost_months:
            return None
        games = [
            {"end_time": game.time, "rules": "bughouse" if game.is_variant else "chess", "pgn": game.pgn}
            for game in ended
            if months[game] == month
        ]
        is_cut = (
            self.cut_after is not None and sum(each >= month for each in months.values()) > self.cut_after
        )
        return Reply(self._sent(json.dumps({"games": games}).encode(), is_cut=is_cut))
