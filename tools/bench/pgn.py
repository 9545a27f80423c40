"""How fast the page lists a large PGN file, and how the reader fares on other projects' test files."""

import argparse
import lzma
import shutil
import statistics
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Browser, CDPSession

from app.pgn import read_pgn, write_pgn
from tools.build.site import build
from tools.chromium import chromium
from tools.driver import Driver
from tools.paths import add_data_argument

_SIZES = (2_500, 5_000, 10_000, 20_000)
_TARGET_SIZE = 10_000

# Timed inside the page, from the moment the file is chosen until the whole count is painted.
_WATCH = """count => {
    window.listing = new Promise((resolve, reject) => addEventListener("change", () => {
        const start = performance.now();
        let last = start, pause = 0;
        const frame = () => {
            const now = performance.now();
            pause = Math.max(pause, now - last);
            last = now;
            const done = document.querySelector(".game-count")?.textContent === count;
            if (done) resolve([(now - start) / 1000, pause]);
            else if (now - start > 120000) reject("The games were never all listed.");
            else requestAnimationFrame(frame);
        };
        requestAnimationFrame(frame);
    }, {capture: true, once: true}));
}"""


def _games(data: bytes) -> list[bytes]:
    """Split without the reader, so that its count is checked too."""
    first_tag = data[: data.index(b" ") + 1]
    return [first_tag + game + b"\n" for game in (b"\n" + data).split(b"\n" + first_tag)[1:]]


def _thread_seconds(session: CDPSession) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(float(metric["value"]) for metric in metrics if metric["name"] == "ThreadTime")


def _time_listing(browser: Browser, games: list[bytes], count: int) -> tuple[float, float, float, float]:
    """The figures of one line of the table."""
    driver = Driver.in_new_context(browser).open("games")
    session = driver.page.context.new_cdp_session(driver.page)
    session.send("Performance.enable")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        size = path.write_bytes(b"".join(islice(cycle(games), count)))
        driver.button("Import").click()
        driver.page.evaluate(_WATCH, f"{count:,} games")
        before = _thread_seconds(session)
        driver.page.locator("dialog input[type=file]").set_input_files(path)
        seconds, pause = driver.page.evaluate("listing")
        busy = _thread_seconds(session) - before
    driver.page.context.close()
    return size / 1e6, seconds, busy, pause


def _listing(masters: Path, annotated: Path, runs: int) -> None:
    with lzma.open(masters) as packed:
        bare = _games(packed.read(20_000_000))[:-1]
    trials = [("bare scores", bare, count) for count in _SIZES]
    trials.append(("clocks and evaluations", _games(annotated.read_bytes()), _TARGET_SIZE))
    build()
    print(f"Listing in Chromium from disk, from choosing the file to the full count; median of {runs}.")
    print("CPU is the page's main thread, which depends little on what else the machine does.")
    print(f"{'games':<24}{'count':>7}{'MB':>7}{'seconds':>9}{'CPU s':>8}{'longest pause, ms':>19}")
    with chromium() as browser:
        for name, games, count in trials:
            results = [_time_listing(browser, games, count) for _ in range(runs)]
            size, seconds, busy, pause = map(statistics.median, zip(*results, strict=True))
            print(f"{name:<24}{count:>7,}{size:>7.1f}{seconds:>9.2f}{busy:>8.2f}{pause:>19.0f}")


def _public_files(folder: Path) -> None:
    readings = [read_pgn(path.read_bytes()) for path in sorted(folder.rglob("*.pgn"))]
    texts = [write_pgn(game) for reading in readings for game in reading.games]
    again = (read_pgn(text) for text in texts)
    same = sum(
        list(map(write_pgn, reading.games)) == [text] and not reading.problems
        for text, reading in zip(texts, again, strict=True)
    )
    clean = sum(not reading.problems for reading in readings)
    print(f"{len(readings)} public files, {clean} with no problem reported: {len(texts)} games read.")
    print(f"Written, read and written again, {same} of them give the same text.")
    program = shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games")
    if program is None:
        print("pgn-extract is not installed, so there is no second opinion.\n")
        return
    command = [program, "-r", "--quiet", "--allownullmoves"]
    complaints = subprocess.run(command, input="".join(texts).encode(), capture_output=True).stderr
    print(f"pgn-extract {' '.join(command[1:])} has {len(complaints.splitlines())} lines of complaint.\n")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench pgn", description=__doc__)
    add_data_argument(parser, "--masters", "masters.pgn.xz")
    add_data_argument(parser, "--annotated", "lichess_reviewed.pgn")
    add_data_argument(parser, "--public", "pgn_public")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    _public_files(options.public)
    _listing(options.masters, options.annotated, options.runs)
