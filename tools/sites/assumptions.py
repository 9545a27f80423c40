"""What the clients assume of each site, as far as calls that change nothing can show it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from app.game.fingerprint import site_id
from app.pgn import read_pgn

_NOBODY, _NO_ID = "kibitz-no-such-player-x9", "zzzzzzz0"
_SAMPLE = 5


class UntriedError(Exception):
    """The message says what was lacking."""


class BrokenError(Exception):
    """The message says what came instead."""


@dataclass(frozen=True)
class Answer:
    status: int
    for_pages: bool
    text: str

    def expect(self, *statuses: int) -> "Answer":
        _require(self.status in statuses, f"the status is {self.status}")
        _require(self.for_pages, "it has no CORS header for a page from a file")
        return self


Get = Callable[[str, Mapping[str, str]], Answer]  # from a path and headers
Check = Callable[[], object]


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise BrokenError(otherwise)


def _site_id_of(pgn: str) -> str:
    reading = read_pgn(pgn)
    _require(len(reading.games) == 1 and not reading.problems, f"its PGN is not read: {reading.problems[:1]}")
    return site_id(reading.games[0].headers)


class LichessChecks:
    def __init__(self, get: Get, name: str, token: str, private_study: str) -> None:
        self._get, self._name, self._token, self._private_study = get, name, token, private_study
        self._latest: list[Any] = []

    def all(self) -> dict[str, Check]:
        return {
            "a page may ask whether a name exists": lambda: self._json(f"/api/user/{self._name}")["id"],
            "an unknown name is a 404": lambda: self._get(f"/api/user/{_NOBODY}", {}).expect(404),
            "games come without a token, newest first, and `max` limits them": self._newest_first,
            "a game has its variant, status and a PGN that names its id": self._fields,
            "`since` and `until` go by when a game was created": self._by_creation,
            "`finished=false` gives running games alone": self._running_alone,
            "a page may export one game, with its PGN and status": self._one_game,
            "an unknown game is a 404": self._unknown_game,
            "the list of TV channels shows that Lichess is there": lambda: self._json("/api/tv/channels"),
            "an unknown study is a 404": lambda: self._get(f"/api/study/{_NO_ID}.pgn", {}).expect(404),
            "a private study is a 401 or a 403": self._private,
            "a token tells its account and its running games": self._account,
        }

    def _json(self, path: str, **headers: str) -> Any:
        return json.loads(self._get(path, {"Accept": "application/json", **headers}).expect(200).text)

    def _games(self, query: str) -> list[Any]:
        path = f"/api/games/user/{self._name}?pgnInJson=true&clocks=true&{query}"
        lines = self._get(path, {"Accept": "application/x-ndjson"}).expect(200).text.splitlines()
        return [json.loads(line) for line in lines if line.strip()]

    def _a_game(self) -> Any:
        if not (games := [game for game in self._latest if game.get("variant") == "standard"]):
            raise UntriedError("it needs a finished game of standard chess")
        return games[0]

    def _newest_first(self) -> None:
        self._latest = self._games(f"max={_SAMPLE}")
        times = [game["createdAt"] for game in self._latest]
        if len(times) < 2:
            raise UntriedError("it needs two games")
        _require(len(times) <= _SAMPLE and times == sorted(times, reverse=True), f"their times are {times}")

    def _fields(self) -> None:
        game = self._a_game()
        _require(isinstance(game["status"], str), "the status is no word")
        _require(_site_id_of(game["pgn"]) == f"lichess-{game['id']}", "the PGN does not name it")

    def _by_creation(self) -> None:
        game = self._a_game()
        found = self._games(f"since={game['createdAt']}&until={game['createdAt'] + 1}")
        _require([each["id"] for each in found] == [game["id"]], f"{len(found)} games came for its instant")

    def _running_alone(self) -> None:
        statuses = {game["status"] for game in self._games(f"max={_SAMPLE}&ongoing=true&finished=false")}
        _require(statuses <= {"created", "started"}, f"their statuses are {sorted(statuses)}")

    def _one_game(self) -> None:
        game = self._a_game()
        exported = self._json(f"/game/export/{game['id']}?pgnInJson=true")
        _require(exported["status"] == game["status"], "it has another status")
        _require(_site_id_of(exported["pgn"]) == f"lichess-{game['id']}", "the PGN does not name it")

    def _unknown_game(self) -> None:
        status = self._get(f"/game/export/{_NO_ID}", {}).status
        _require(status == 404, f"the status is {status}")

    def _private(self) -> None:
        if not self._private_study:
            raise UntriedError("it needs --private-study")
        self._get(f"/api/study/{self._private_study}.pgn", {}).expect(401, 403)

    def _account(self) -> None:
        if not self._token:
            raise UntriedError("it needs a token in LICHESS_TOKEN")
        bearer = f"Bearer {self._token}"
        _require("username" in self._json("/api/account", Authorization=bearer), "the account has no name")
        for game in self._json("/api/account/playing?nb=50", Authorization=bearer)["nowPlaying"]:
            _require({"gameId", "speed", "isMyTurn"} <= game.keys(), f"a game has only {sorted(game)}")


class ChessComChecks:
    def __init__(self, get: Get, name: str) -> None:
        self._get, self._games = get, f"/pub/player/{name.lower()}/games"
        self._months: list[str] = []

    def all(self) -> dict[str, Check]:
        unknown = f"/pub/player/{_NOBODY}/games/archives"
        return {
            "a page may list the months, whose addresses end in the year and month": self._archives,
            "an unknown name is a 404": lambda: self._get(unknown, {}).expect(404),
            "a month's games have their end, their rules and a PGN that names their id": self._month,
        }

    def _archives(self) -> None:
        addresses = json.loads(self._get(f"{self._games}/archives", {}).expect(200).text)["archives"]
        self._months = sorted(address[-7:] for address in addresses)
        _require(
            all(month.replace("/", "", 1).isdigit() for month in self._months), f"they are {addresses[:2]}"
        )

    def _month(self) -> None:
        if not self._months:
            raise UntriedError("it needs a month")
        answer = self._get(f"{self._games}/{self._months[-1]}", {}).expect(200, 404)
        games = json.loads(answer.text)["games"] if answer.status == 200 else []
        if not (game := next((game for game in games if game["rules"] == "chess"), None)):
            raise UntriedError("the last month has no game of standard chess")
        _require(isinstance(game["end_time"], int), "the end is no whole number")
        _require(_site_id_of(game["pgn"]).startswith("chesscom"), "the PGN does not name it")
