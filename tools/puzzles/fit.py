"""Fit the difficulty model to Lichess's rated puzzles, and write tools/puzzles/difficulty.json."""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from app.train.puzzle import Puzzle
from tools.compile.native import natively
from tools.paths import add_data_argument
from tools.puzzles.difficulty import CENTRE, SPREAD, Array, Model, feature_table
from tools.puzzles.reference import is_held_out, read_reference

_BAND = 200
_UNITS = 16
_EPOCHS = 30
_BATCH = 128
_STEP = 0.012
_DECAY = 0.006


def even_sample(puzzles: Iterable[Puzzle], per_band: int) -> list[Puzzle]:
    """As many from each band. Most of the reference lies near 1250, and would pull estimates there."""
    bands: defaultdict[int, list[Puzzle]] = defaultdict(list)
    for puzzle in puzzles:
        bands[max(400, min(2600, puzzle.rating)) // _BAND].append(puzzle)
    chance = random.Random(1)
    return [puzzle for band in bands.values() for puzzle in chance.sample(band, min(per_band, len(band)))]


def fit(table: Array, ratings: Array) -> Model:
    """Minimise the mean absolute error by gradient descent with momentum."""
    chance = np.random.default_rng(1)
    means, deviations = table.mean(axis=0), np.maximum(table.std(axis=0), 0.05)
    inputs, targets = (table - means) / deviations, (ratings - CENTRE) / SPREAD
    weights = [chance.normal(0, 0.05, shape) for shape in ((table.shape[1], _UNITS), _UNITS, _UNITS, 1)]
    speeds = [np.zeros_like(weight) for weight in weights]
    hidden, hidden_bias, output, output_bias = weights
    for epoch in range(_EPOCHS):
        for batch in np.array_split(chance.permutation(len(inputs)), max(1, len(inputs) // _BATCH)):
            units = np.maximum(0, inputs[batch] @ hidden + hidden_bias)
            errors = np.sign(units @ output + output_bias - targets[batch]) / len(batch)
            back = np.outer(errors, output) * (units > 0)
            slopes = (inputs[batch].T @ back, back.sum(axis=0), units.T @ errors, errors.sum())
            for weight, speed, slope in zip(weights, speeds, slopes, strict=True):
                speed *= 0.9
                speed += slope + _DECAY * weight
                weight -= _STEP * (1 - epoch / _EPOCHS) * speed
    return Model(means, deviations, *weights)


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool puzzles.fit", description=__doc__)
    add_data_argument(parser, "--reference", "lichess_puzzles.csv.xz")
    parser.add_argument("--per-band", type=int, default=600, help="puzzles from each 200 points of rating")
    parser.add_argument("--at-random", type=int, default=6000, help="and so many more, of any rating")
    options = parser.parse_args(arguments)
    usable = [puzzle for puzzle in read_reference(options.reference) if not is_held_out(puzzle)]
    sample = even_sample(usable, options.per_band) + random.Random(1).sample(usable, options.at_random)
    table, ratings = feature_table(sample), np.array([float(puzzle.rating) for puzzle in sample])
    model = fit(table, ratings)
    model.save()
    error = abs(model.ratings(table) - ratings).mean()
    print(f"Fitted on {len(sample)} puzzles; the mean error on those is {error:.0f}.")
