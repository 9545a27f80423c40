"""Requests to Lichess, by its rules: one call at a time, and a minute's rest after a 429."""

import asyncio
import contextlib
import math
from collections.abc import AsyncGenerator, Callable, Mapping
from typing import Any

from app.core.shallow_json import load_json
from app.sites.http import LICHESS, Http, NetworkError, Request, Response

Json = dict[str, Any]

_CALL_SECONDS = 8
_SILENCE_SECONDS = 10  # a stream sends an empty line every seven
_REST_SECONDS = 60


class LichessError(Exception):
    """The message is a sentence for the user."""


class UnreachableError(LichessError):
    """The request may or may not have arrived."""

    def __init__(self) -> None:
        super().__init__("Lichess cannot be reached. Check your connection.")


class SignedOutError(LichessError):
    def __init__(self) -> None:
        super().__init__("Lichess no longer accepts your sign-in. It has expired or was revoked.")


class RateLimitedError(LichessError):
    def __init__(self) -> None:
        super().__init__("Lichess asks for a minute's rest, after too many requests.")


class Api:
    """`token` gives the one in use, if any. `on_refused` is told when Lichess no longer takes it."""

    def __init__(
        self,
        http: Http,
        now: Callable[[], float],
        token: Callable[[], str] = str,
        on_refused: Callable[[], object] = lambda: None,
    ) -> None:
        self._http = http
        self._now = now
        self._token = token
        self._on_refused = on_refused
        self._turn = asyncio.Lock()
        self._rest_until = -math.inf

    @property
    def rest_left(self) -> float:
        return max(0, self._rest_until - self._now())

    async def call(
        self, method: str, path: str, form: Mapping[str, str] | None = None, *, is_urgent: bool = False
    ) -> Json:
        """What a person does with their clock running `is_urgent`, and is tried even during a rest."""
        async with self._turn:
            if self.rest_left and not is_urgent:
                raise RateLimitedError
            try:
                async with (
                    asyncio.timeout(_CALL_SECONDS),
                    self._http(self._request(method, path, form)) as response,
                ):
                    await self._check(response)
                    return _object(await response.read())
            except (NetworkError, TimeoutError):
                raise UnreachableError from None

    async def stream(
        self, path: str, form: Mapping[str, str] | None = None, *, keeps_alive: bool = True
    ) -> AsyncGenerator[Json, None]:
        """Each event, and an empty one on opening and for each sign of life. A `form` is posted."""
        if self.rest_left:
            raise RateLimitedError
        try:
            async with contextlib.AsyncExitStack() as stack:
                async with asyncio.timeout(_CALL_SECONDS):
                    request = self._request(
                        "GET" if form is None else "POST", path, form, "application/x-ndjson"
                    )
                    response = await stack.enter_async_context(self._http(request))
                    await self._check(response)
                yield {}
                async for line in response.lines(silence=_SILENCE_SECONDS if keeps_alive else None):
                    event = _object(line)
                    if line.strip() and not event:
                        raise NetworkError("The stream ended in the middle of a line.")
                    yield event
        except (NetworkError, TimeoutError):
            raise UnreachableError from None

    def _request(
        self, method: str, path: str, form: Mapping[str, str] | None, accept: str = "application/json"
    ) -> Request:
        token = self._token() if path.startswith("/api/") else ""  # other paths allow no such header
        headers = {"Accept": accept, **({"Authorization": f"Bearer {token}"} if token else {})}
        return Request(LICHESS + path, method, headers, form)

    async def _check(self, response: Response) -> None:
        if response.status == 429:
            self._rest_until = self._now() + _REST_SECONDS
            raise RateLimitedError
        if response.status == 401:
            self._on_refused()
            raise SignedOutError
        if response.status >= 500:
            raise UnreachableError
        if response.status >= 400:
            cause = _words(_object(await response.read()).get("error"))[:200].rstrip(".")
            raise LichessError(f"Lichess says: {cause or f'error {response.status}'}.")


def _object(text: str | bytes) -> Json:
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
