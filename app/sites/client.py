"""Requests to one host, by its rules: one call at a time, and a rest after a 429."""

import asyncio
import contextlib
import enum
import math
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.core.shallow_json import load_json
from app.sites.http import Host, Http, NetworkError, Request
from app.store.document import Document
from app.wording import sites as words

Json = dict[str, Any]
Form = Mapping[str, str]

_REST_SECONDS, _LONGEST_REST = 60, 960
_LONGEST_LINE = 2**20  # bytes


class Call(enum.StrEnum):
    """A site limits each kind by itself, so a 429 for one says nothing about another."""

    DOWNLOAD = "download"
    EXPORT = "export"
    ACCOUNT = "account"
    SEEK = "seek"
    CHALLENGE = "challenge"
    EVENTS = "events"
    WATCH = "watch"
    CHAT = "chat"
    GAME = "game"
    MOVE = "move"  # and all else that is done with a clock running: it never rests, or waits for other kinds


# The seconds of silence that mean a break, before the first byte too: Firefox tells of no answer until then.
# A seek sends a line every ten seconds, and the other two streams every seven.
_PATIENCE = {Call.DOWNLOAD: 30, Call.SEEK: 25, Call.EVENTS: 20, Call.GAME: 10}
_USUAL_PATIENCE = 8


class Trouble(enum.Enum):
    BAD_NAME = enum.auto()
    NO_SUCH_NAME = enum.auto()
    NOT_FOUND = enum.auto()
    FORBIDDEN = enum.auto()
    RATE_LIMIT = enum.auto()
    REFUSED = enum.auto()
    NO_ANSWER = enum.auto()
    CUT_OFF = enum.auto()


_TROUBLES = dict.fromkeys((401, 403), Trouble.FORBIDDEN) | dict.fromkeys((404, 410), Trouble.NOT_FOUND)


class SiteError(Exception):
    """The message is a sentence for the user."""

    def __init__(self, message: str, trouble: Trouble = Trouble.REFUSED) -> None:
        super().__init__(message)
        self.trouble = trouble

    @property
    def is_break(self) -> bool:
        """The request may or may not have arrived."""
        return self.trouble in (Trouble.NO_ANSWER, Trouble.CUT_OFF)

    @property
    def may_pass(self) -> bool:
        return self.is_break or self.trouble is Trouble.RATE_LIMIT


@dataclass(frozen=True)
class Client:
    """Its methods raise `SiteError`. The rests lie in `shared`, so they hold in every tab.

    A copy with a `token` speaks as an account, and `on_signed_out` is told when the site no longer takes it.
    """

    host: Host
    http: Http
    shared: Document
    token: Callable[[], str] = str
    on_signed_out: Callable[[], object] = lambda: None
    _turns: dict[bool, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))

    def error(self, sentence: str, trouble: Trouble = Trouble.REFUSED, **facts: str) -> SiteError:
        return SiteError(sentence.format(site=self.host.title, **facts), trouble)

    def rest_left(self, kind: Call) -> float:
        since, seconds = self._last_rest(kind)
        return seconds - since if 0 <= since < seconds else 0

    async def call(self, kind: Call, method: str, path: str, form: Form | None = None) -> Json:
        """An answer that is no object counts as an empty one."""
        return _object(await self.read(kind, method, path, form))

    async def read(
        self, kind: Call, method: str, path: str, form: Form | None = None, accept: str = "application/json"
    ) -> str:
        async with self._turns[kind is Call.MOVE]:
            chunks = self._chunks(kind, self._request(method, path, form, accept))
            return b"".join([chunk async for chunk in chunks]).decode(errors="replace")

    async def stream(
        self, kind: Call, path: str, form: Form | None = None, *, keeps_alive: bool = True
    ) -> AsyncGenerator[Json, None]:
        """Each line's object, and an empty one on opening and for each sign of life. A `form` is posted."""
        request, rest = (
            self._request("GET" if form is None else "POST", path, form, "application/x-ndjson"),
            b"",
        )
        async with contextlib.aclosing(self._chunks(kind, request, keeps_alive=keeps_alive)) as chunks:
            await anext(chunks)
            yield {}
            async for chunk in chunks:
                *lines, rest = (rest + chunk).split(b"\n")
                if len(rest) > _LONGEST_LINE:
                    raise self.error(words.REFUSED)
                for line in lines:
                    yield self.object_in(line.decode(errors="replace")) if line.strip() else {}
        if rest.strip():
            yield self.object_in(rest.decode(errors="replace"))

    def object_in(self, text: str) -> Json:
        if found := _object(text):
            return found
        is_begun = text.lstrip().startswith("{")
        raise self.error(words.CUT_OFF, Trouble.CUT_OFF) if is_begun else self.error(words.REFUSED)

    def _request(self, method: str, path: str, form: Form | None, accept: str) -> Request:
        token = self.token() if path.startswith("/api/") else ""  # other paths allow no such header
        headers = {"Accept": accept, **({"Authorization": f"Bearer {token}"} if token else {})}
        return Request(self.host.address + path, method, headers, form)

    async def _chunks(
        self, kind: Call, request: Request, *, keeps_alive: bool = True
    ) -> AsyncGenerator[bytes, None]:
        """Of a successful answer. An empty one comes first, as soon as that is known."""
        if rest := self.rest_left(kind):
            raise self._pause(rest)
        patience = _PATIENCE.get(kind, _USUAL_PATIENCE)
        failure = self.error(words.NO_ANSWER, Trouble.NO_ANSWER)
        try:
            async with contextlib.AsyncExitStack() as stack:
                async with asyncio.timeout(patience):
                    response = await stack.enter_async_context(self.http(request))
                    if response.status >= 300:
                        body = b"".join([chunk async for chunk in response.chunks])
                        raise self._refusal(kind, request, response.status, body.decode(errors="replace"))
                failure = self.error(words.CUT_OFF, Trouble.CUT_OFF)
                chunk: bytes | None = b""
                while chunk is not None:
                    yield chunk
                    async with asyncio.timeout(patience if keeps_alive else None):
                        chunk = await anext(response.chunks, None)
        except (NetworkError, TimeoutError):
            raise failure from None

    def _refusal(self, kind: Call, request: Request, status: int, body: str) -> SiteError:
        if status == 429:
            return self._pause(_REST_SECONDS if kind is Call.MOVE else self._begin_rest(kind))
        if status >= 500:
            return self.error(words.NO_ANSWER, Trouble.NO_ANSWER)
        if status == 401 and "Authorization" in request.headers:
            self.on_signed_out()
            return self.error(words.SIGNED_OUT, Trouble.FORBIDDEN)
        cause = _words(_object(body).get("error"))[:200].rstrip(".")
        trouble = _TROUBLES.get(status, Trouble.REFUSED)
        return self.error("{site} says: {cause}." if cause else words.REFUSED, trouble, cause=cause)

    def _last_rest(self, kind: Call) -> tuple[float, float]:
        """The seconds since it began, and its length."""
        began, seconds = self.shared.get(f"rest:{self.host.name}:{kind}", (0, 0))
        return self.shared.now() - began, seconds

    def _begin_rest(self, kind: Call) -> float:
        """Some limits need longer than a minute, which shows in another 429 soon after the rest."""
        since, last = self._last_rest(kind)
        is_repeat = last <= since < 2 * last and kind is not Call.GAME
        seconds = min(2 * last, _LONGEST_REST) if is_repeat else _REST_SECONDS
        self.shared.set(f"rest:{self.host.name}:{kind}", [self.shared.now(), seconds])
        return seconds

    def _pause(self, seconds: float) -> SiteError:
        pause = f"{math.ceil(seconds / 60)} minutes" if seconds > 60 else "a minute"
        return self.error(words.RATE_LIMIT, Trouble.RATE_LIMIT, pause=pause)


def _object(text: str) -> Json:
    try:
        value = load_json(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def _words(error: object) -> str:
    """A form's errors come as lists by field."""
    if isinstance(error, dict | list):
        return " ".join(map(_words, error.values() if isinstance(error, dict) else error))
    return "" if error is None else str(error)
