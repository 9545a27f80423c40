"""What the clients need of HTTP. The browser's `fetch` provides it, or a stand-in does."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Host:
    title: str
    name: str

    @property
    def address(self) -> str:
        return f"https://{self.name}"


LICHESS = Host("Lichess", "lichess.org")
CHESS_COM = Host("Chess.com", "api.chess.com")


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


class Http(Protocol):
    def __call__(self, request: Request, /) -> AbstractAsyncContextManager[Response]:
        """Raises `NetworkError`. Leaving the context, or cancelling the task, ends the request."""


def no_network(request: Request) -> AbstractAsyncContextManager[Response]:
    raise NetworkError("There is no network.")
