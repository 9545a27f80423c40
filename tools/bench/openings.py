"""The opening table and names: their size, and the time of a look-up in the page."""

import argparse
import json
import statistics

from playwright.sync_api import Page

from app.openings.names import OpeningNames
from app.openings.table import OpeningTable
from tools.chromium import chromium
from tools.commands import build
from tools.driver import Driver
from tools.openings.names import names_file
from tools.paths import DATA

LINES = 5
PLIES = 20

# PyScript runs a script that is added to the page in the app's own Python.
_LOOK_UPS = f"""
import json, time, chess, js
from app.browser.assets import load_asset
from app.openings.data import OpeningData
data = OpeningData(load_asset)
names, table, times = await data.names(), await data.table(), []
for first in table.continuations(chess.Board())[:{LINES}]:
    board, entries = chess.Board(), [first]
    while entries and board.ply() < {PLIES}:
        board.push(entries[0].move)
        before = time.perf_counter()
        entries, _ = table.continuations(board), names.of_game(board)
        times.append(1000 * (time.perf_counter() - before))
js.window.lookUps = json.dumps(times)
"""


def _look_ups(page: Page) -> list[float]:
    page.add_script_tag(content=_LOOK_UPS, type="py")
    return list(json.loads(page.wait_for_function("window.lookUps").json_value()))


def _moves(page: Page) -> list[float]:
    """The main thread's CPU time for each click on a row, which other programs do not add to."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def used() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(1000 * metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

    times = []
    for line in range(LINES):
        page.keyboard.press("Home")
        for ply in range(PLIES):
            before = used()
            # Reading a size forces the layout.
            click = (
                "row => (document.querySelectorAll('[data-move]')[row].click(), document.body.offsetHeight)"
            )
            page.evaluate(click, 0 if ply else line)
            times.append(used() - before)
    return times


def _summary(times: list[float]) -> str:
    slow = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.1f} ms, 95th percentile {slow:.1f} ms"


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(prog="run.py bench openings", description=__doc__).parse_args(arguments)
    build.main([])
    table, names = (DATA / "openings.bin").read_bytes(), names_file()
    print(f"Table: {len(OpeningTable(table)):,} positions in {len(table):,} bytes")
    print(f"Names: {len(OpeningNames(names)):,} positions in {len(names):,} bytes")
    with chromium() as browser:
        page = Driver.in_new_context(browser, reduced_motion="reduce").open("openings").page
        page.locator("[data-move]").first.wait_for()
        print(f"Looking up continuations and name, wall time: {_summary(_look_ups(page))}")
        print(f"A move in the explorer, from click to layout, CPU time: {_summary(_moves(page))}")
        print(
            f"Method: Chromium {browser.version}, animation off; {PLIES} plies of the most played line after "
            f"each of the {LINES} most played first moves. A frame is 16.7 ms."
        )
