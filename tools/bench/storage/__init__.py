"""What ten years of use, a large library, a large move tree and a long puzzle history cost."""

import argparse
import tempfile
from pathlib import Path

from tools.bench.storage import decade, library, puzzles, tree
from tools.build.site import build
from tools.chromium import chromium
from tools.paths import add_data_argument

_PARTS = ("decade", "library", "tree", "puzzles")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench storage", description=__doc__)
    add_data_argument(parser, "--games", "amateur_games.tsv.xz")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2_000, 20_000], help="of the libraries")
    parser.add_argument("--variations", type=int, default=20_000)
    parser.add_argument("--only", choices=_PARTS, nargs="+", default=_PARTS)
    options = parser.parse_args(arguments)
    if "puzzles" in options.only:
        puzzles.measure()
    if set(options.only) == {"puzzles"}:
        return
    build()
    if "decade" in options.only:
        with tempfile.TemporaryDirectory() as folder:
            backup = decade.write_backup(options.games, Path(folder))
            with chromium() as browser:
                decade.measure(browser, backup)
    with chromium() as browser:
        if "tree" in options.only:
            tree.measure(browser, options.variations)
        if "library" in options.only:
            library.measure(browser, options.games, options.sizes)
