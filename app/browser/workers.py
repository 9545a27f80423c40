"""The engines, each in a worker that starts on first use and ends when it has long been idle."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from pyodide.ffi import JsException

from app.browser.dom import Event, listen, window
from app.core import tasks
from app.uci.client import UciEngine
from app.uci.fallback import FallbackEngine
from app.uci.interface import Options

# Each worker holds about 70 MB. Ours takes longer to start again, and waits while its opponent thinks.
_STOCKFISH_IDLE_SECONDS, _OWN_IDLE_SECONDS = 60, 300


class WorkerConnection:
    def __init__(self, kind: str, on_line: Callable[[str], None], on_crash: Callable[[str], None]) -> None:
        self._on_line = on_line
        self._on_crash = on_crash
        self._worker: Any = None
        self._held_back: list[str] = []
        self._stop_listening: list[Callable[[], None]] = []
        self._closed = False
        tasks.spawn(self._attach(window.kibitz.spawn(kind)))

    async def _attach(self, starting: Awaitable[Any]) -> None:
        try:
            worker = await starting
        except JsException as error:
            if not self._closed:
                self._on_crash(error.message)
            return
        if self._closed:
            worker.terminate()
            return
        self._worker = worker
        self._stop_listening = [
            listen(worker, "message", self._receive),
            listen(worker, "error", self._failed),
        ]
        for line in self._held_back:
            worker.postMessage(line)

    def _receive(self, event: Event) -> None:
        for line in str(event.data).splitlines():
            self._on_line(line)

    def _failed(self, event: Event) -> None:
        event.preventDefault()
        self._on_crash(str(getattr(event, "message", "its worker failed")))

    def send(self, line: str) -> None:
        if self._worker is None:
            self._held_back.append(line)
        else:
            self._worker.postMessage(line)

    def close(self) -> None:
        self._closed = True
        while self._stop_listening:
            self._stop_listening.pop()()
        if self._worker is not None:
            self._worker.terminate()


def kibitz_engine(options: Options | None = None) -> UciEngine:
    return UciEngine(
        "Kibitz engine",
        partial(WorkerConnection, "engine"),
        options,
        watched=True,
        idle_seconds=_OWN_IDLE_SECONDS,
    )


def analyst() -> FallbackEngine:
    stockfish = UciEngine(
        "Stockfish 19 lite",
        partial(WorkerConnection, "stockfish"),
        watched=True,
        idle_seconds=_STOCKFISH_IDLE_SECONDS,
    )
    return FallbackEngine(stockfish, kibitz_engine({"Level": "max", "OwnBook": False}))
