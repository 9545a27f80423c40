"""The shipped puzzles: their themes, their ratings' error, their novelty, and whether they hold."""

import argparse
import asyncio
import random
from collections import Counter

import numpy as np

from app.train.puzzle import Puzzle, read_puzzles
from app.uci.interface import Limit
from app.wording.themes import THEMES
from tools.compile.native import natively
from tools.engines import stockfish
from tools.paths import add_data_argument
from tools.puzzles.difficulty import Model, feature_table
from tools.puzzles.fit import even_sample
from tools.puzzles.kinds import FOR_STRONG_PLAYERS, SOUGHT, kinds_of
from tools.puzzles.proof import narrowest_gap
from tools.puzzles.publish import HARDEST, PUZZLES, new_puzzles
from tools.puzzles.reference import is_held_out, read_reference
from tools.puzzles.solution import GAP, NODES, WINNING_CENTIPAWNS

_PARTS = ("themes", "ratings", "novelty", "soundness")
_LONGER = Limit(nodes=10 * NODES)
_BLUNDER = 15  # points of win%
_HELD_OUT = 3000
_STRONG = 2000


def report_themes(puzzles: list[Puzzle]) -> None:
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    ratings = [puzzle.rating for puzzle in puzzles]
    bands = Counter(min(rating, 2399) // 300 * 300 for rating in ratings)
    lengths = Counter(len(puzzle.moves) // 2 for puzzle in puzzles)
    print(f"{len(puzzles)} puzzles, rated {min(ratings)} to {max(ratings)}")
    print("  themes:", ", ".join(f"{theme} {themes[theme]}" for theme in THEMES))
    kinds = Counter(kind for puzzle in puzzles for kind in kinds_of(puzzle))
    print("  kinds:", ", ".join(f"{kind} {kinds[kind]} of {count}" for kind, count in SOUGHT.items()))
    print("  ratings:", ", ".join(f"{band}+ {count}" for band, count in sorted(bands.items())))
    print("  solver's moves:", ", ".join(f"{length}: {count}" for length, count in sorted(lengths.items())))


def report_ratings(reference: list[Puzzle]) -> None:
    held_out, model = [puzzle for puzzle in reference if is_held_out(puzzle)], Model.load()
    print("Mean absolute error of the rating model, on Lichess puzzles that it was not fitted on")
    samples = {
        "at random": random.Random(0).sample(held_out, min(_HELD_OUT, len(held_out))),
        "evenly by rating": even_sample(held_out, 150),
    }
    for name, sample in samples.items():
        truth = np.array([puzzle.rating for puzzle in sample])
        error, baseline = (
            abs(guess - truth).mean() for guess in (model.ratings(feature_table(sample)), np.median(truth))
        )
        print(f"  {len(sample)} drawn {name}: {error:.0f} (always guessing their median: {baseline:.0f})")
    strong = [puzzle for puzzle in held_out if puzzle.rating >= _STRONG]
    misses = model.ratings(feature_table(strong)) - [puzzle.rating for puzzle in strong]
    print(f"  {len(strong)} from {_STRONG}: {abs(misses).mean():.0f}; mean miss {misses.mean():+.0f}")
    # The miner keeps what the model rates high, so this is what says whether such a rating is earned.
    guesses, truth = model.ratings(feature_table(held_out)), np.array([puzzle.rating for puzzle in held_out])
    for least in FOR_STRONG_PLAYERS.values():
        kept, told = truth[guesses >= least], guesses[guesses >= least].clip(max=HARDEST)
        print(f"  {len(kept)} that it rates {least} or more: {abs(told - kept).mean():.0f};", end=" ")
        print(f"it says {told.mean():.0f} on average, and they are rated {kept.mean():.0f}")


async def report_soundness(sample: list[Puzzle]) -> None:
    print(
        f"{len(sample)} puzzles at random; each solver's move searched for {_LONGER.nodes} nodes, two lines"
    )
    gaps = []
    with stockfish() as engine:
        for puzzle in sample:
            gaps.append(await narrowest_gap(engine, puzzle, _LONGER))
            if gaps[-1] < _BLUNDER:
                print(f"  {puzzle.id} does not hold: its narrowest gap is {gaps[-1]:.0f}", flush=True)
    print(f"  Every move is still best and worth +{WINNING_CENTIPAWNS} cp or a mate, and the second best is")
    for gap, meaning in ((_BLUNDER, "a blunder"), (25, "far worse"), (GAP, "as far behind as mining asks")):
        count = sum(each >= gap for each in gaps)
        print(f"    {meaning} ({gap} points of win%): {count}, or {count / len(gaps):.1%}")


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench puzzles", description=__doc__)
    add_data_argument(parser, "--reference", "lichess_puzzles.csv.xz")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--sample", type=int, default=300, help="how many puzzles to search again")
    parser.add_argument("--from-rating", type=int, default=0, help="take that sample from the harder ones")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    puzzles = read_puzzles(PUZZLES.read_text(encoding="utf-8"))
    reference = read_reference(options.reference) if {"ratings", "novelty"} & set(options.only) else []
    if "themes" in options.only:
        report_themes(puzzles)
    if "ratings" in options.only:
        report_ratings(reference)
    if "novelty" in options.only:
        shared = len(puzzles) - len(list(new_puzzles(puzzles, reference)))
        print(f"{shared} share a position with each other or one of the {len(reference)} reference puzzles")
    if "soundness" in options.only:
        pool = [puzzle for puzzle in puzzles if puzzle.rating >= options.from_rating]
        asyncio.run(report_soundness(random.Random(options.seed).sample(pool, options.sample)))
