"""What a hosted page must fetch before its first move."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from tools.driver import Driver
from tools.paths import DIST

_ON_FIRST_USE = "**/{library,app,openings,amateur-openings,opening-names,engine,puzzles,stockfish-*}.*.js"


def hosted_size(files: Iterable[Path]) -> int:
    """At gzip level 6."""
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def bytes_before_first_move(driver: Driver) -> int:
    """Opens a served dist/, holding back what is loaded on first use."""
    base, needed = driver.base, set[str]()
    driver.page.route(_ON_FIRST_USE, lambda route: None)
    driver.page.on("response", lambda response: needed.add(response.url))
    driver.page.goto(base, wait_until="commit")
    driver.wait_until_ready()
    files = (DIST / (url.removeprefix(base) or "index.html") for url in needed if url.startswith(base))
    return hosted_size(files)
