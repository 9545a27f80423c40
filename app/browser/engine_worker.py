"""Inside the worker: our engine, speaking UCI over messages."""

import asyncio
import random
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import js

import app


def serve() -> Callable[[str], None]:
    """Gives the function that takes each line from the page."""
    # A compiled module cannot be imported from a zip, nor be kept in the snapshot.
    zipfile.ZipFile("/engine.zip").extractall("/engine")
    app.__path__.append("/engine/app")
    from app.uci.server import UciServer

    book, amateur_book = (Path(name).read_bytes() for name in ("/book.bin", "/amateur-book.bin"))
    # All is imported now, and files take memory.
    for pattern in ("*.zip", "*.bin", "lib/*.zip", "engine/**/*.so"):
        for path in list(Path("/").glob(pattern)):
            path.unlink()
    server = UciServer(
        js.postMessage,
        now=time.monotonic,
        rng=random.Random(),
        book=lambda: book,
        amateur_book=lambda: amateur_book,
        pause=partial(asyncio.sleep, 0),
    )
    # The page restarts a worker that reports an error.
    asyncio.get_event_loop().set_exception_handler(
        lambda _, context: js.reportError(js.Error.new(repr(context.get("exception") or context["message"])))
    )
    return server.receive
