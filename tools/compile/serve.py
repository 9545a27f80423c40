"""The UCI server on this process's standard input and output, for the native build."""

import asyncio
import random
import sys
import threading
import time
from functools import cache, partial

from app.uci.server import UciServer
from tools.paths import DATA


async def _serve() -> None:
    server = UciServer(
        partial(print, flush=True),
        now=time.perf_counter,
        rng=random.Random(),
        book=cache((DATA / "openings.bin").read_bytes),
        amateur_book=cache((DATA / "amateur-openings.bin").read_bytes),
        pause=partial(asyncio.sleep, 0),
    )
    loop = asyncio.get_running_loop()
    ended = asyncio.Event()

    def read() -> None:
        for line in sys.stdin:
            loop.call_soon_threadsafe(server.receive, line)
            if line.strip() == "quit":
                break
        loop.call_soon_threadsafe(ended.set)

    threading.Thread(target=read, daemon=True).start()
    await ended.wait()
    await server.finish()


def main(arguments: list[str]) -> None:
    asyncio.run(_serve())
