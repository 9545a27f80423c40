"""Agreement of `line_themes` with Lichess's puzzle themes, and the speed of `analyze_tactics` in Pyodide."""

import argparse
import csv
import json
import lzma
import random
import statistics
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import chess

from app.analysis import line_themes
from app.motifs.themes import MATE_THEMES
from tools.node import NODE, PYODIDE, install_packages
from tools.paths import APP, add_data_argument

Puzzle = dict[str, str]

SEED = 4
TUNING_SIZE = 8000  # the head of the shuffled file; the detectors were adjusted on these puzzles only
TIMED_POSITIONS = 1000
GROUPS: dict[str, Sequence[str]] = {
    **{
        theme: [theme]
        for theme in (
            *("fork", "pin", "skewer", "discoveredAttack", "hangingPiece", "trappedPiece", "doubleCheck"),
            *("sacrifice", "promotion"),
        )
    },
    "named mates, pooled": list(MATE_THEMES.values()),
    "mateIn1 to 5, pooled": [f"mateIn{moves}" for moves in range(1, 6)],
}

# Node only starts Pyodide and shows it the two packages.
_LAUNCHER = """
import { readFileSync } from "node:fs";
const job = JSON.parse(readFileSync(0, "utf8"));
const pyodide = await (await import(job.pyodide)).loadPyodide();
for (const [name, path] of Object.entries(job.packages)) pyodide.mountNodeFS(`/packages/${name}`, path);
pyodide.globals.set("fens", pyodide.toPy(job.fens));
console.log(pyodide.runPython(job.program));
"""
_TIMER = """
import json, sys, time
sys.dont_write_bytecode = True
sys.path.insert(0, "/packages")
import chess
from app.analysis import analyze_tactics
times = []
for board in map(chess.Board, fens):
    start = time.perf_counter()
    analyze_tactics(board)
    times.append(1000 * (time.perf_counter() - start))
json.dumps(times)
"""


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench motifs", description=__doc__)
    add_data_argument(parser, "--puzzles", "lichess_puzzles.csv.xz")
    parser.add_argument("--size", type=int, default=20_000, help="how many puzzles to score")
    parser.add_argument("--tuning", action="store_true", help="score the tuning sample instead")
    options = parser.parse_args(arguments)

    puzzles = read_puzzles(options.puzzles)
    random.Random(SEED).shuffle(puzzles)
    start = 0 if options.tuning or len(puzzles) <= TUNING_SIZE else TUNING_SIZE
    sample = puzzles[start : start + (TUNING_SIZE if options.tuning else options.size)]
    print(f"Puzzles {start + 1:,} to {start + len(sample):,}, after a shuffle with seed {SEED}.")
    print("A theme that Lichess did not give counts as wrong, even where it is true.\n")
    print_agreement(sample)

    fens = [puzzle["FEN"] for puzzle in sample if "middlegame" in puzzle["Themes"]][:TIMED_POSITIONS]
    if len(fens) > 1:
        times = time_in_pyodide(fens)
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"\nanalyze_tactics in Pyodide under Node, one call on each of {len(fens):,} middlegames:")
        print(f"median {median:.2f} ms, 95th percentile {slow:.2f} ms, by the wall clock")


def read_puzzles(path: Path) -> list[Puzzle]:
    with (
        lzma.open(path, "rt", encoding="utf-8")
        if path.suffix == ".xz"
        else path.open(encoding="utf-8") as file
    ):
        return list(csv.DictReader(file))


def print_agreement(puzzles: Sequence[Puzzle]) -> None:
    reported, labelled, both = Counter[str](), Counter[str](), Counter[str]()
    for puzzle in puzzles:
        ours = line_themes(chess.Board(puzzle["FEN"]), puzzle["Moves"].split())
        theirs = set(puzzle["Themes"].split())
        reported.update(ours)
        labelled.update(theirs)
        both.update(ours & theirs)
    print(f"{'theme':<22}{'labelled':>9}{'precision':>11}{'recall':>8}{'F1':>7}")
    for name, themes in GROUPS.items():
        found, wanted, right = (
            sum(counts[theme] for theme in themes) for counts in (reported, labelled, both)
        )
        if found and wanted:
            f1 = 2 * right / (found + wanted)
            print(f"{name:<22}{wanted:>9}{right / found:>11.3f}{right / wanted:>8.3f}{f1:>7.3f}")
        else:
            print(f"{name:<22}{wanted:>9}  ({found} reported)")


def time_in_pyodide(fens: Sequence[str]) -> list[float]:
    """Milliseconds for each position."""
    install_packages()
    job = {
        "pyodide": (PYODIDE / "pyodide.mjs").as_uri(),
        "packages": {"app": str(APP), "chess": str(Path(chess.__file__).parent)},
        "fens": fens,
        "program": _TIMER,
    }
    command = [str(NODE), "--input-type=module", "--eval", _LAUNCHER]
    output = subprocess.run(command, input=json.dumps(job), stdout=subprocess.PIPE, text=True, check=True)
    times: list[float] = json.loads(output.stdout)
    return times
