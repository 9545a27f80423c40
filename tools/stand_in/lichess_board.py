"""A stand-in for Lichess's sign-in, Board API and TV, written from its specification and source."""

import asyncio
import base64
import hashlib
import itertools
import json
import re
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from app.sites.http import NetworkError, Request
from tools.stand_in.lichess_game import Json, RefusalError, StandInGame, user_json
from tools.stand_in.server import Reply

_KEEP_ALIVE_SECONDS, _SEEK_KEEP_ALIVE_SECONDS = 7, 10
_SEEKS_A_MINUTE = 5


class Stream:
    """An open NDJSON answer. A test can `cut` it, or make it fall silent."""

    def __init__(
        self, first: Iterable[Json], split: Callable[[bytes], list[bytes]], keep_alive: float | None
    ) -> None:
        self._queue: asyncio.Queue[Json | NetworkError | None] = asyncio.Queue()
        self._split = split
        self._keep_alive = keep_alive
        self.is_silent = False
        self.is_open = True
        for event in first:
            self.send(event)

    def send(self, event: Json) -> None:
        self._queue.put_nowait(event)

    def close(self) -> None:
        self._queue.put_nowait(None)

    def cut(self) -> None:
        self._queue.put_nowait(NetworkError("cut"))

    async def body(self) -> AsyncGenerator[bytes, None]:
        try:
            while True:
                try:
                    event = await asyncio.wait_for(self._queue.get(), self._keep_alive)
                except TimeoutError:
                    event = {}
                if isinstance(event, NetworkError):
                    raise event
                if self.is_silent:
                    continue
                if event is None:
                    return
                for piece in self._split(
                    json.dumps(event, ensure_ascii=False).encode() + b"\n" if event else b"\n"
                ):
                    yield piece
        finally:
            self.is_open = False


class LichessBoard:
    """The user NAME has the token `lip_NAME`. `approver` is who agrees at /oauth; None cancels there."""

    def __init__(self, *names: str) -> None:
        self.tokens = {f"lip_{name}": name for name in names}
        self.approver: str | None = names[0]
        self.games: dict[str, StandInGame] = {}
        self.challenges: dict[str, Json] = {}
        self.streams: dict[tuple[str, str], Stream] = {}  # by user, and "event", "seek" or an id
        self.seeks: dict[str, Mapping[str, str]] = {}
        self.split: Callable[[bytes], list[bytes]] = lambda line: [line]
        self._sought_at: dict[str, list[float]] = defaultdict(list)
        self._codes: dict[str, tuple[str, Mapping[str, str]]] = {}
        self._watchers: list[tuple[str, Stream]] = []
        self._ids = (f"Game{number:04}" for number in itertools.count(1))

    async def __call__(self, request: Request) -> Reply | None:
        address, form = urlsplit(request.url), request.form or {}
        if address.hostname != "lichess.org":
            return None
        form = {**dict(parse_qsl(address.query)), **form}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        route = [request.method, *address.path.strip("/").split("/")]
        try:
            if reply := self._for_anyone(route, form):
                return reply
            if not re.match(r"/api/(account|token|stream/event|board/|challenge/)", address.path):
                return None
            if token not in self.tokens:
                return Reply.json({"error": "No such token"}, 401)
            return self._for_user(self.tokens[token], token, route, form)
        except RefusalError as refusal:
            return Reply.json({"error": str(refusal)}, 400)

    def start_game(self, white: str, black: str, terms: Mapping[str, str], id: str = "") -> StandInGame:
        """`terms` are as in a challenge."""
        game = StandInGame(
            id or next(self._ids), white, black, terms, self._tell_players, self._tell_watchers
        )
        self.games[game.id] = game
        for name in (white, black):
            self._send(name, "event", {"type": "gameStart", "game": game.event_info(name)})
        return game

    def _for_anyone(self, route: list[str], form: Mapping[str, str]) -> Reply | None:
        match route:
            case ["GET", "oauth"]:
                answer = {"error": "access_denied"}
                if self.approver and (form["scope"], form["code_challenge_method"]) == ("board:play", "S256"):
                    self._codes[code := f"code{len(self._codes)}"] = self.approver, form
                    answer = {"code": code}
                place = f"{form['redirect_uri']}?{urlencode({**answer, 'state': form['state']})}"
                return Reply(status=302, headers={"Location": place})
            case ["POST", "api", "token"]:
                name, asked = self._codes.pop(form["code"], ("", {}))
                digest = hashlib.sha256(form["code_verifier"].encode()).digest()
                proof = (
                    base64.urlsafe_b64encode(digest).decode().rstrip("="),
                    form["redirect_uri"],
                    form["client_id"],
                )
                if proof != tuple(asked.get(key) for key in ("code_challenge", "redirect_uri", "client_id")):
                    raise RefusalError("invalid_grant")
                self.tokens[token := f"lio_{name}"] = name
                return Reply.json({"token_type": "Bearer", "access_token": token, "expires_in": 31536000})
            case ["GET", "game", "export", id] if id in self.games:
                return Reply.json(self.games[id].export(with_pgn=form.get("pgnInJson") == "true"))
            case ["GET", "api", "stream", "game", id] if id in self.games:
                return self._watch(id, [self.games[id].description(), *self.games[id].positions])
            case ["GET", "api", "tv", "feed"]:
                return self._watch("tv", [game.featured() for game in list(self.games.values())[-1:]])
        return None

    def _for_user(self, name: str, token: str, route: list[str], form: Mapping[str, str]) -> Reply | None:
        match route:
            case ["GET", "api", "account"]:
                perfs = {"rapid": {"games": 12, "rating": 1500}, "blitz": {"games": 0, "rating": 1500}}
                return Reply.json({"id": name.lower(), "username": name, "perfs": perfs})
            case ["GET", "api", "account", "playing"]:
                games = self._running(name)[: int(form.get("nb", 9))]
                return Reply.json({"nowPlaying": [game.playing_info(name) for game in games]})
            case ["GET", "api", "board", "game", id, "chat"] if id in self.games:
                return Reply.json(self.games[id].chat)
            case ["DELETE", "api", "token"]:
                del self.tokens[token]
                return Reply(status=204)
            case ["GET", "api", "stream", "event"]:
                return self._open(name, "event", self._current_events(name))
            case ["POST", "api", "board", "seek"]:
                return self.seek(name, form)
            case ["POST", "api", "challenge", id, "accept" | "decline" | "cancel" as verb]:
                self._answer(name, id, verb)
                return Reply.json({"ok": True})
            case ["POST", "api", "challenge", other]:
                return self.challenge(name, other, form)
            case ["GET", "api", "board", "game", "stream", id] if id in self.games:
                reply = self._open(name, id, [self.games[id].full()])
                if self.games[id].is_over:
                    self.streams[name, id].close()
                return reply
            case ["POST", "api", "board", "game", id, *action] if id in self.games:
                self.games[id].act(name, action, form)
                return Reply.json({"ok": True})
        return None

    def _running(self, name: str) -> list[StandInGame]:
        return [game for game in self.games.values() if name in game.names.values() and not game.is_over]

    def _current_events(self, name: str) -> list[Json]:
        """Only the challenges to this user, and without their `compat`."""
        received = [each for each in self.challenges.values() if name == _parties(each)[1]]
        return [
            *({"type": "gameStart", "game": game.event_info(name)} for game in self._running(name)),
            *({"type": "challenge", "challenge": each} for each in received),
        ]

    def seek(self, name: str, form: Mapping[str, str]) -> Reply:
        now, earlier = asyncio.get_running_loop().time(), self.streams.get((name, "seek"))
        is_open = name in self.seeks and earlier and earlier.is_open
        if is_open or sum(now - time < 60 for time in self._sought_at[name]) >= _SEEKS_A_MINUTE:
            return Reply.json({"error": "Too many requests. Try again later."}, 429)
        self._sought_at[name].append(now)
        terms = {"rated": form.get("rated", "false"), "days": form.get("days", "")}
        if not terms["days"]:
            terms |= {"clock.limit": f"{float(form['time']) * 60:g}", "clock.increment": form["increment"]}
            if float(terms["clock.limit"]) + 40 * int(terms["clock.increment"]) < 480:
                raise RefusalError("Invalid time control")
        reply = (
            Reply.json({"id": "seek"})
            if terms["days"]
            else self._open(name, "seek", [], _SEEK_KEEP_ALIVE_SECONDS)
        )
        for other, wanted in list(self.seeks.items()):
            if other != name and wanted == terms and (terms["days"] or self.streams[other, "seek"].is_open):
                del self.seeks[other]
                for each in () if terms["days"] else (name, other):
                    self.streams[each, "seek"].close()
                self.start_game(other, name, terms)  # who waited has White
                return reply
        self.seeks[name] = terms
        return reply

    def challenge(self, name: str, typed: str, form: Mapping[str, str]) -> Reply:
        other = next((each for each in self.tokens.values() if each.lower() == typed.lower()), None)
        if other is None:
            raise RefusalError(f"No such user: {typed}")
        control: dict[str, Any] = {"type": "correspondence", "daysPerTurn": int(form.get("days") or 0)}
        if "clock.limit" in form:
            control = {
                "type": "clock",
                "limit": int(form["clock.limit"]),
                "increment": int(form["clock.increment"]),
            }
        challenge = {
            "id": (id := next(self._ids)),
            "challenger": user_json(name),
            "destUser": user_json(other),
            "variant": {"key": form.get("variant", "standard")},
            "rated": form.get("rated") == "true",
            "timeControl": control,
            "color": form.get("color", "random"),
        }
        self.challenges[id] = challenge
        compat = {"board": control.get("limit", 180) + 40 * control.get("increment", 0) >= 180}
        for each in (name, other):
            self._send(each, "event", {"type": "challenge", "challenge": challenge, "compat": compat})
        is_stream = form.get("keepAliveStream") == "true"
        return self._open(name, f"challenge {id}", [challenge], None) if is_stream else Reply.json(challenge)

    def _answer(self, name: str, id: str, verb: str) -> None:
        if id not in self.challenges or name != _parties(self.challenges[id])[verb != "cancel"]:
            raise RefusalError("No such challenge")
        challenge = self.challenges.pop(id)
        challenger, other = _parties(challenge)
        outcome = {"accept": "accepted", "decline": "declined", "cancel": "canceled"}[verb]
        if stream := self.streams.get((challenger, f"challenge {id}")):
            stream.send({"done": outcome})
            stream.close()
        if verb != "accept":
            for each in (challenger, other):
                self._send(
                    each, "event", {"type": f"challenge{outcome.capitalize()}", "challenge": challenge}
                )
            return
        control = challenge["timeControl"]
        terms = {"rated": str(challenge["rated"]).lower(), "days": str(control.get("daysPerTurn", ""))}
        terms |= {
            "clock.limit": str(control.get("limit", 0)),
            "clock.increment": str(control.get("increment", 0)),
        }
        white, black = (other, challenger) if challenge["color"] == "black" else (challenger, other)
        self.start_game(white, black, terms, id)

    def _open(
        self, name: str, what: str, first: list[Json], keep_alive: float | None = _KEEP_ALIVE_SECONDS
    ) -> Reply:
        if old := self.streams.get((name, what)):
            old.close()  # there is one for each user
        stream = self.streams[name, what] = Stream(first, lambda line: self.split(line), keep_alive)
        return Reply(stream.body(), headers={"Content-Type": "application/x-ndjson"})

    def _watch(self, what: str, first: list[Json]) -> Reply:
        self._watchers.append((what, stream := Stream(first, lambda line: self.split(line), None)))
        return Reply(stream.body(), headers={"Content-Type": "application/x-ndjson"})

    def _send(self, name: str, what: str, event: Json) -> None:
        if stream := self.streams.get((name, what)):
            stream.send(event)

    def _tell_players(self, game: StandInGame, event: Json) -> None:
        for name in game.names.values():
            self._send(name, game.id, event)
            if game.is_over and event["type"] == "gameState":
                self._send(name, "event", {"type": "gameFinish", "game": game.event_info(name)})
                if stream := self.streams.get((name, game.id)):
                    stream.close()

    def _tell_watchers(self, game: StandInGame) -> None:
        for what, stream in self._watchers:
            if what == "tv":
                stream.send({"t": "fen", "d": game.positions[-1]})
            elif what == game.id:
                stream.send(game.positions[-1])
                if game.is_over:
                    stream.send(game.description())
                    stream.close()


def _parties(challenge: Json) -> tuple[str, str]:
    return challenge["challenger"]["name"], challenge["destUser"]["name"]
