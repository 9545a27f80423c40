"""What the clients need of HTTP. The browser's `fetch` provides it, or a stand-in does."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol

LICHESS = "https://lichess.org"
CHESS_COM = "https://api.chess.com"
LONGEST_LINE = 2**20  # bytes


class NetworkError(Exception):
    """No answer came, or it broke off. A browser does not say why."""


@dataclass(frozen=True)
class Request:
    """A `form` is sent as the body."""

    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    form: Mapping[str, str] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Response:
    """Reading `chunks` may raise `NetworkError`."""

    status: int
    chunks: AsyncIterator[bytes]

    async def read(self) -> bytes:
        return b"".join([chunk async for chunk in self.chunks])

    async def lines(self, *, silence: float | None = None) -> AsyncIterator[str]:
        """Each line as it arrives, empty ones too. So many seconds of `silence` are a `NetworkError`."""
        rest = b""
        while True:
            try:
                async with asyncio.timeout(silence):
                    chunk = await anext(self.chunks, None)
            except TimeoutError:
                raise NetworkError("The answer stopped coming.") from None
            if chunk is None:
                break
            *whole, rest = (rest + chunk).split(b"\n")
            if len(rest) > LONGEST_LINE:
                raise NetworkError("The answer has a line of over a megabyte.")
            for line in whole:
                yield line.decode(errors="replace").rstrip("\r")
        if rest:
            yield rest.decode(errors="replace")


class Http(Protocol):
    def __call__(self, request: Request, /) -> AbstractAsyncContextManager[Response]:
        """Raises `NetworkError`. Leaving the context, or cancelling the task, ends the request."""


def no_network(request: Request) -> AbstractAsyncContextManager[Response]:
    raise NetworkError("There is no network.")
