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
    """`time` is in seconds."""

    time: int
    pgn: str
    is_variant: bool = False


@dataclass
class Archives:
    """Both sites know one player, with the same games. `linked` holds PGN by the id of a game or study.

    With a `status`, every request for games gets it. An answer breaks off after `cut_after` games.
    """

    name: str
    games: list[Archived]
    linked: dict[str, str] = field(default_factory=dict)
    status: int | None = None
    cut_after: int | None = None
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
        link = re.fullmatch(r"/game/export/(\w+)|/api/study/([\w/]+)\.pgn", address.path)
        pgn = self.linked.get(link[1] or link[2]) if link else None
        return Reply(pgn.encode()) if pgn else None

    async def _stream(self, query: dict[str, str]) -> AsyncGenerator[bytes, None]:
        since, until = int(query.get("since", 0)), int(query.get("until", 10**15))
        games = [game for game in self.games if since <= game.time * 1000 <= until]
        games.sort(key=lambda game: game.time, reverse=query.get("sort") != "dateAsc")
        for count, game in enumerate(games[: int(query.get("max", len(games)))]):
            variant = "atomic" if game.is_variant else "standard"
            line = json.dumps({"createdAt": game.time * 1000, "variant": variant, "pgn": game.pgn}).encode()
            await asyncio.sleep(self.seconds_per_game)
            yield line[:20]
            if count == self.cut_after:
                raise NetworkError
            yield line[20:] + b"\n"

    def _archive(self, month: str) -> Reply:
        months = {game: f"{datetime.fromtimestamp(game.time, UTC):%Y/%m}" for game in self.games}
        if month == "archives":
            base = f"{CHESS_COM}/pub/player/{self.name.lower()}/games"
            return Reply.json({"archives": [f"{base}/{each}" for each in sorted(set(months.values()))]})
        games = [
            {"end_time": game.time, "rules": "bughouse" if game.is_variant else "chess", "pgn": game.pgn}
            for game in self.games
            if months[game] == month
        ]
        is_cut = (
            self.cut_after is not None and sum(each >= month for each in months.values()) > self.cut_after
        )
        return Reply(json.dumps({"games": games}).encode()[: -5 if is_cut else None])
