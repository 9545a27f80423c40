"""UCI engines as child processes, behind the same interface that the page uses."""

import asyncio
import contextlib
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from app.uci.client import UciEngine
from app.uci.interface import Options
from tools.compile.native import native_command
from tools.compile.pyodide import pyodide_command
from tools.node import stockfish_command


class ProcessConnection:
    def __init__(
        self, command: Sequence[str], on_line: Callable[[str], None], on_crash: Callable[[str], None]
    ) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._loop = asyncio.get_running_loop()
        self._closed = False
        threading.Thread(target=self._read, args=(on_line, on_crash), daemon=True).start()

    def send(self, line: str) -> None:
        with contextlib.suppress(OSError):  # the reader reports a dead process
            print(line, file=self._process.stdin, flush=True)

    def close(self) -> None:
        self._closed = True
        self._process.kill()
        self._process.wait()

    def _read(self, on_line: Callable[[str], None], on_crash: Callable[[str], None]) -> None:
        with contextlib.suppress(RuntimeError):  # the event loop may have ended first
            for line in self._process.stdout or ():
                self._loop.call_soon_threadsafe(self._deliver, on_line, line.strip())
            self._loop.call_soon_threadsafe(self._deliver, on_crash, "its process ended")

    def _deliver(self, listener: Callable[[str], None], text: str) -> None:
        if not self._closed:
            listener(text)


@contextlib.contextmanager
def process_engine(name: str, command: Sequence[str], options: Options | None = None) -> Iterator[UciEngine]:
    """An engine for use inside one running event loop."""
    engine = UciEngine(name, partial(ProcessConnection, command), options)
    try:
        yield engine
    finally:
        engine.close()


def stockfish(options: Options | None = None) -> contextlib.AbstractContextManager[UciEngine]:
    """The Stockfish that the page ships, under Node."""
    return process_engine("Stockfish 19 lite", stockfish_command(), options)


def kibitz_engine(
    options: Options | None = None, *, native: bool = False
) -> contextlib.AbstractContextManager[UciEngine]:
    """Our own engine: as shipped, under Node, or compiled for this machine, which starts and runs faster."""
    command = native_command("tools.compile.serve") if native else pyodide_command()
    return process_engine("Kibitz", command, options)
