"""Serves a stand-in: in memory for plain tests, or over TLS on loopback for a browser.

A stand-in is an async function from a `Request` to a `Reply`, or to None for an address that is not its own.
"""

import asyncio
import contextlib
import json
import ssl
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from urllib.parse import urlsplit

from app.sites.http import Http, NetworkError, Request, Response

T = TypeVar("T")
HOSTS = ("lichess.org", "api.chess.com")
_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Origin, Authorization, If-Modified-Since, Cache-Control, Content-Type",
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE, OPTIONS",
    "Access-Control-Max-Age": "86400",
}


@dataclass(frozen=True)
class Reply:
    """A generator streams the body, and cuts the connection by raising `NetworkError`.

    One that is not `for_pages` lacks the CORS header, so a page sees only a failed request.
    """

    body: bytes | AsyncGenerator[bytes, None] = b""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    for_pages: bool = True

    @classmethod
    def json(cls, value: object, status: int = 200) -> "Reply":
        return cls(json.dumps(value).encode(), status, {"Content-Type": "application/json"})

    async def chunks(self) -> AsyncGenerator[bytes, None]:
        if isinstance(self.body, bytes):
            yield self.body
            return
        async with contextlib.aclosing(self.body) as body:
            async for chunk in body:
                yield chunk


StandIn = Callable[[Request], Awaitable[Reply | None]]


async def _answer(stand_ins: list[StandIn], request: Request) -> Reply:
    for stand_in in stand_ins:
        if reply := await stand_in(request):
            return reply
    is_api = urlsplit(request.url).path.startswith(("/api/", "/pub/"))
    return replace(Reply.json({"error": "Not found"}, 404), for_pages=is_api)


def in_memory(*stand_ins: StandIn) -> Http:
    """As in Firefox, an answer begins with its first byte."""

    @contextlib.asynccontextmanager
    async def http(request: Request) -> AsyncIterator[Response]:
        reply = await _answer(list(stand_ins), request)
        if not reply.for_pages:
            raise NetworkError("No CORS header.")
        async with contextlib.aclosing(reply.chunks()) as chunks:
            first = await anext(chunks, b"")

            async def whole() -> AsyncIterator[bytes]:
                yield first
                async for chunk in chunks:
                    yield chunk

            yield Response(reply.status, whole())

    return http


class Loopback:
    """Put stand-ins in `stand_ins`. They run in the server's thread: reach into them with `run`."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self.stand_ins: list[StandIn] = []
        self.requests: list[Request] = []
        self.port = 0

    @property
    def chromium_flags(self) -> list[str]:
        """The page then uses the real addresses, so its security policy and CORS are exercised."""
        rules = ", ".join(f"MAP {host} 127.0.0.1:{self.port}" for host in HOSTS)
        return ["--no-proxy-server", f"--host-resolver-rules={rules}"]

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        async def call() -> T:
            return function(*arguments)

        return self.run(call())

    async def start(self, *, tls: bool) -> Callable[[], Coroutine[Any, Any, None]]:
        import trustme
        from aiohttp import web

        async def handle(incoming: web.BaseRequest) -> web.StreamResponse:
            if incoming.method == "OPTIONS":
                return web.Response(status=204, headers=_CORS)
            is_json = incoming.content_type == "application/json" and incoming.can_read_body
            sent = await incoming.json() if is_json else await incoming.post()
            form = {
                name: value if isinstance(value, str) else json.dumps(value)
                for name, value in sent.items()
                if value is not None
            }
            host = incoming.host if tls else HOSTS[0]
            request = Request(
                f"https://{host}{incoming.rel_url}", incoming.method, dict(incoming.headers), form
            )
            self.requests.append(request)
            reply = await _answer(self.stand_ins, request)
            headers = {**(_CORS if reply.for_pages else {}), **reply.headers}
            response = web.StreamResponse(status=reply.status, headers=headers)
            try:
                await response.prepare(incoming)
                async with contextlib.aclosing(reply.chunks()) as chunks:
                    async for chunk in chunks:
                        await response.write(chunk)
            except (NetworkError, ConnectionError):
                if incoming.transport:
                    incoming.transport.abort()
            return response

        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH) if tls else None
        if context:
            trustme.CA().issue_cert(*HOSTS).configure_cert(context)
        runner = web.ServerRunner(web.Server(handle, handler_cancellation=True), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
        self.port = runner.addresses[0][1]
        return runner.cleanup


@contextlib.contextmanager
def loopback(*, tls: bool = True) -> Iterator[Loopback]:
    """Without `tls`, every request is taken to be for Lichess."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    server = Loopback(loop)
    stop = server.run(server.start(tls=tls))
    try:
        yield server
    finally:
        server.run(stop())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
