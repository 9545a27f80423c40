"""A WebRTC data channel to another browser."""

import asyncio
import contextlib
from collections.abc import Iterator

from pyodide.ffi import JsException

from app.browser.dom import Event, listen, to_js, window
from app.core.signals import Signal
from app.peer.endpoint import Endpoint
from app.peer.fields import RefusedError
from app.peer.servers import Servers

# A server that does not answer must not hold up the addresses that were found.
_GATHERING_SECONDS = 6
# The protocol makes up for lost messages by itself, so old ones need not queue up during a break.
_CHANNEL = {"negotiated": True, "id": 0, "ordered": False, "maxPacketLifeTime": 1000}
_MOST_BUFFERED = 64 * 1024


class WebRtcError(Exception):
    """The message is a sentence for the user."""


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise WebRtcError(f"The browser refused the connection: {error.message}") from None
    except RefusedError:
        raise WebRtcError(
            "This browser describes its connection in a way that Kibitz does not know."
        ) from None


class Connection:
    """One side calls `offer` and later `accept`; the other calls `answer`. Each raises WebRtcError."""

    def __init__(self, servers: Servers) -> None:
        if not hasattr(window, "RTCPeerConnection"):
            raise WebRtcError("WebRTC, which live games need, is switched off in this browser.")
        try:
            configuration = to_js({"iceServers": servers.ice_servers()})
        except ValueError as problem:
            raise WebRtcError(f"{problem} Correct it in Settings.") from None
        with _explained():
            self._peer = window.RTCPeerConnection.new(configuration)
            self._channel = self._peer.createDataChannel("kibitz", to_js(_CHANNEL))
        self.received: Signal[[object]] = Signal()
        self.closed: Signal[[]] = Signal()
        self.opened = asyncio.Event()
        self.failed = asyncio.Event()  # before it opened; it still may
        self._gathered = asyncio.Event()
        self._listeners = [
            listen(self._peer, "icegatheringstatechange", self._gathering_changed),
            listen(self._peer, "connectionstatechange", self._state_changed),
            listen(self._channel, "open", lambda _: self.opened.set()),
            listen(self._channel, "message", lambda event: self.received.emit(event.data)),
            listen(self._channel, "close", lambda _: self.close()),
        ]

    async def offer(self) -> Endpoint:
        return await self._describe_self()

    async def answer(self, offer: Endpoint) -> Endpoint:
        await self._describe_other("offer", offer)
        return await self._describe_self()

    async def accept(self, answer: Endpoint) -> None:
        await self._describe_other("answer", answer)

    def send(self, text: str) -> None:
        """Dropped unless the channel is open and keeping up."""
        if self._channel.readyState == "open" and self._channel.bufferedAmount < _MOST_BUFFERED:
            with contextlib.suppress(JsException):
                self._channel.send(text)

    def close(self) -> None:
        if self._listeners:
            while self._listeners:
                self._listeners.pop()()
            self._peer.close()
            self.closed.emit()

    async def _describe_other(self, kind: str, endpoint: Endpoint) -> None:
        with _explained():
            await self._peer.setRemoteDescription(to_js({"type": kind, "sdp": endpoint.to_sdp()}))

    async def _describe_self(self) -> Endpoint:
        with _explained():
            await self._peer.setLocalDescription()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._gathered.wait(), _GATHERING_SECONDS)
            endpoint = Endpoint.from_sdp(self._peer.localDescription.sdp)
        if not endpoint.candidates:
            raise WebRtcError(
                "This browser found no network to use. It may be offline, or set to block WebRTC."
            )
        return endpoint

    def _state_changed(self, _: Event) -> None:
        """The browser does not close the channel of a connection that has failed."""
        if self._peer.connectionState == "failed":
            self.failed.set()
            if self.opened.is_set():
                self.close()

    def _gathering_changed(self, _: Event) -> None:
        if self._peer.iceGatheringState == "complete":
            self._gathered.set()
