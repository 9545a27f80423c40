"""`bench start`: how soon the first move can be played, and how much has been transferred by then."""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext

from tools.bench.storage.inputs import online_games
from tools.bench.storage.library import add_games
from tools.build import site
from tools.build.payloads import make_payloads
from tools.chromium import chromium, serve
from tools.driver import FILE_URL, Driver, Saves
from tools.paths import DIST, add_data_argument
from tools.samples import random_game
from tools.transfer import bytes_before_first_move, hosted_size

_PLAIN = "plain Pyodide"
_SETTLE_MS = 1000  # for the new window to open and the last one to close
# The second frame begins once the first, which holds the picture, has been drawn.
_STOPWATCH = """new MutationObserver(() => {
    if (document.documentElement?.hasAttribute("data-ready")) self.readyAt ??= performance.now();
    if (document.querySelector(".boot-board")?.style.getPropertyValue("--starting-pieces")) {
        requestAnimationFrame(() => requestAnimationFrame(() => { self.pictureAt ??= performance.now(); }));
    }
}).observe(document, {attributes: true, subtree: true, attributeFilter: ["data-ready", "style"]})"""


@dataclass(frozen=True)
class Start:
    """In seconds from the navigation."""

    playable: float
    picture: float | None


def _timed(driver: Driver) -> Start:
    driver.page.add_init_script(_STOPWATCH)
    driver.page.wait_for_timeout(_SETTLE_MS)
    driver.open()
    playable, picture = driver.page.evaluate("[self.readyAt, self.pictureAt]")
    moves, position = driver.moves.count(), driver.position()
    driver.play(position.san(next(iter(position.legal_moves))))
    driver.moves.nth(moves).wait_for()  # a move really could be played
    return Start(playable / 1000, picture and picture / 1000)


def _first_visit(browser: Browser, address: str) -> Start:
    driver = Driver.in_new_context(browser, address)
    with driver.page.context:
        return _timed(driver)


def _return_visit(profile: BrowserContext) -> Start:
    with profile.new_page() as page:
        return _timed(Driver(page))


def _regular(browser: Browser, games: Path, size: int) -> BrowserContext:
    """A browser profile with a library, and with a game 40 moves in."""
    driver = Driver.in_new_context(browser, saves=Saves(random_game(80, seed=1))).open()
    with driver.page:
        add_games(driver, games, size)
        driver.open("play").reload()
    return driver.page.context


def _report(starts: dict[str, list[Start]]) -> None:
    plain = statistics.median(start.playable for start in starts[_PLAIN])
    for name, some in starts.items():
        seconds = [start.playable for start in some]
        median, spread = statistics.median(seconds), f"{min(seconds):.2f} to {max(seconds):.2f}"
        print(f"{name:28} {median:5.2f} s ({spread})  {median / plain:.3f} of plain")
        if pictures := [start.picture for start in some if start.picture]:
            drawn = statistics.median(pictures)
            print(f"{'  the saved position drawn':28} {drawn:5.2f} s, {drawn / median:.2f} of that start")


def _report_sizes(browser: Browser) -> None:
    with serve(DIST) as address:
        driver = Driver.in_new_context(browser, address, service_workers="block")
        print(f"transferred before the first move: {bytes_before_first_move(driver) / 1e6:.2f} MB")
    hosted = (file for file in DIST.rglob("*") if file.is_file() and file.name != "kibitz.html")
    print(f"the whole site: {hosted_size(hosted) / 1e6:.2f} MB")
    print(f"kibitz.html: {(DIST / 'kibitz.html').stat().st_size / 1e6:.2f} MB")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench start", description=__doc__)
    add_data_argument(parser, "--games", "amateur_games.tsv.xz")
    parser.add_argument("--size", type=int, default=20_000, help="of the library")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args(arguments)
    site.build()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        plain, games = Path(folder, "plain"), Path(folder, "games.pgn")
        site.mirror(plain, site.static_site(site.encode(make_payloads(plain=True), variant="plain")))
        games.write_text("".join(islice(online_games(options.games), options.size)), "utf-8")
        cases: dict[str, Callable[[], Start]] = {
            _PLAIN: partial(_first_visit, browser, (plain / "index.html").as_uri()),
            "index.html": partial(_first_visit, browser, FILE_URL),
            f"index.html, {options.size:,} games": partial(
                _return_visit, _regular(browser, games, options.size)
            ),
            "kibitz.html": partial(_first_visit, browser, (DIST / "kibitz.html").as_uri()),
        }
        rounds = [{name: start() for name, start in cases.items()} for _ in range(options.rounds)]
        _report({name: [each[name] for each in rounds] for name in cases})
        _report_sizes(browser)
    print("Targets: 0.17 of plain, the position within 0.20 of the start, 5.5 MB, and 20 MB for kibitz.html.")
    print(
        f"Method: from navigation to data-ready, from file://; the median of {options.rounds} interleaved "
        "rounds. Each has a fresh Chromium profile, but the library's, which opens a new tab. Plain is the "
        "same app with no snapshot or .pyc. Hosted files count at gzip level 6."
    )
