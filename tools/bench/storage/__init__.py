"""What a large library, a large move tree and a long puzzle history cost, each against a small one."""

import argparse

from tools.bench.storage import library, puzzles, tree
from tools.build.site import build
from tools.chromium import chromium
from tools.paths import add_data_argument

_PARTS = ("library", "tree", "puzzles")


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
    with chromium() as browser:
        if "tree" in options.only:
            tree.measure(browser, options.variations)
        if "library" in options.only:
            library.measure(browser, options.games, options.sizes)
