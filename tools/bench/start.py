"""`bench start`: how soon the first move can be played."""

import argparse
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from app.store.records import PREFIX
from tools.build import site
from tools.build.payloads import make_payloads
from tools.chromium import chromium
from tools.driver import FILE_URL, Driver, Saves
from tools.paths import DIST
from tools.samples import random_game

_SETTLE_MS = 1000  # for the new window to open and the last one to close
_STOPWATCH = """new MutationObserver(() => {
    if (document.documentElement?.hasAttribute("data-ready")) self.readyAt ??= performance.now();
}).observe(document, {attributes: true, subtree: true, attributeFilter: ["data-ready"]})"""


def _large_library() -> Saves:
    """The current game is one of them, 40 moves in."""
    game = random_game(80, seed=1)
    saves = Saves(game)
    key = PREFIX + saves.profile.games.key(game.id)
    saves.items.update({f"{key}-{number}": saves.items[key] for number in range(999)})
    return saves


def _seconds_to_ready(browser: Browser, address: str, saves: Saves | None = None) -> float:
    driver = Driver.in_new_context(browser, address, saves)
    driver.page.add_init_script(_STOPWATCH)
    driver.page.wait_for_timeout(_SETTLE_MS)
    driver.open()
    seconds = float(driver.page.evaluate("readyAt")) / 1000
    moves = driver.moves.count()
    position = driver.position()
    driver.play(position.san(next(iter(position.legal_moves))))
    driver.moves.nth(moves).wait_for()  # a move really could be played
    driver.page.context.close()
    return seconds


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench start", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args(arguments).rounds
    site.build()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site.mirror(Path(folder), site.static_site(site.encode(make_payloads(plain=True), variant="plain")))
        cases = {
            "plain Pyodide": ((Path(folder) / "index.html").as_uri(), None),
            "index.html": (FILE_URL, None),
            "index.html, 1,000 games": (FILE_URL, _large_library()),
            "kibitz.html": ((DIST / "kibitz.html").as_uri(), None),
        }
        times: dict[str, list[float]] = {name: [] for name in cases}
        for _ in range(rounds):
            for name, (address, saves) in cases.items():
                times[name].append(_seconds_to_ready(browser, address, saves))
    plain = statistics.median(times["plain Pyodide"])
    for name, seconds in times.items():
        median = statistics.median(seconds)
        spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
        print(f"{name:28} {median:5.2f} s ({spread})  {median / plain:.2f} of plain")
    print("Targets: under 2 s, and at most 0.35 of plain.")
    print(
        "Method: from navigation to data-ready, from file://, in a fresh Chromium profile each time; the "
        f"median of {rounds} interleaved rounds. Plain is the same app with no snapshot or .pyc."
    )
