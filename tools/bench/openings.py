"""The opening table and names: their size, and the time of a look-up in the page."""

import argparse
import statistics

from app.openings.names import OpeningNames
from app.openings.table import OpeningTable
from tools.chromium import chromium
from tools.commands import build
from tools.driver import Driver
from tools.openings.names import names_file
from tools.paths import DATA

LINES = 10
PLIES = 20

# A click runs its Python handler before it returns, and reading a size then forces the layout.
_WALK = """async ([lines, plies]) => {
    const times = [];
    for (let line = 0; line < lines; line++) {
        document.querySelector('[aria-label="First move"]').click();
        for (let ply = 0; ply < plies; ply++) {
            await new Promise(done => setTimeout(done, 100));
            const row = document.querySelectorAll("[data-move]")[ply ? 0 : line];
            if (!row) break;
            const before = performance.now();
            row.click();
            document.body.offsetHeight;
            times.push(performance.now() - before);
        }
    }
    return times;
}"""


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(prog="run.py bench openings", description=__doc__).parse_args(arguments)
    table, names = (DATA / "openings.bin").read_bytes(), names_file()
    print(f"Table: {len(OpeningTable(table)):,} positions in {len(table):,} bytes")
    print(f"Names: {len(OpeningNames(names)):,} positions in {len(names):,} bytes")
    build.main([])
    with chromium() as browser:
        page = Driver.in_new_context(browser).open("openings").page
        page.locator("[data-move]").first.wait_for()
        times: list[float] = page.evaluate(_WALK, [LINES, PLIES])
        version = browser.version
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"A move in the explorer: median {median:.1f} ms, 95th percentile {slow:.1f} ms (a frame is 16.7 ms)"
    )
    print(
        f"Method: {len(times)} clicks in Chromium {version}, along the most played line after each of the "
        f"{LINES} most played first moves. Each covers both look-ups, the board, the table and the layout."
    )
