"""`bench habits`: whether a diagnosis holds on real players, finds a planted habit, and comes quickly."""

import argparse
import tempfile
from pathlib import Path

from tools.bench.habits import histories, planted, speed
from tools.bench.habits.games import read_games
from tools.paths import add_data_argument

PARTS = ("halves", "reviews", "planted", "speed")
_EVERY = 6  # of the evaluated games


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench habits", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all, which takes about an hour")
    add_data_argument(parser, "--histories", "histories")
    add_data_argument(parser, "--evaluated", "evaluated_games.pgn.xz")
    add_data_argument(parser, "--recent", "lichess_reviewed.pgn")
    parser.add_argument("--keep", type=Path, help="a folder for the findings, so that a run can be resumed")
    options = parser.parse_args(arguments)
    files = sorted(options.histories.glob("*.pgn*"))
    with tempfile.TemporaryDirectory() as scratch:
        keep = options.keep or Path(scratch)
        if options.part in (None, "halves"):
            histories.report_halves(files, keep)
        if options.part in (None, "reviews"):
            histories.report_reviews(files, keep)
        if options.part in (None, "planted"):
            planted.report(read_games(options.recent) + read_games(options.evaluated, _EVERY), keep)
    if options.part in (None, "speed"):
        speed.report([read_games(file) for file in files])
