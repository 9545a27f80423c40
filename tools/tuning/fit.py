"""Fit the evaluation's weights to the positions from `tuning.label`, and write app/engine/weights.py.

The engine counts each term in each position. `_predict` repeats its blend of those counts in numpy,
and Adam minimises the squared error in winning chances, where a decided position matters little.
"""

import argparse
import itertools
import math
import textwrap
from dataclasses import dataclass
from pathlib import Path

import chess
import numpy as np
from numpy.typing import NDArray

from app.engine import weight_indexes
from app.engine.core import Evaluator, Position
from app.engine.notation import set_up
from app.engine.weight_indexes import DANGER, DANGER_DIVISOR, DEAD_DRAW, FULL_PHASE, FULL_SCALE, TERM_COUNT
from tools.compile.native import natively
from tools.paths import APP
from tools.tuning.label import LABELS

Floats = NDArray[np.float32]

_DANGER_TERMS = TERM_COUNT - DANGER
_CENTIPAWNS_PER_LOGIT = 220
_BATCH = 1024
_HELD_OUT = 0.05
_FIRST_STEP = 3.0
_PULL_TO_START = 3e-10  # keeps the weights of rare terms small
# Tables whose neighbouring weights should be alike: first term, shape, and the pull along each axis.
_SMOOTH_TABLES = (
    (weight_indexes.SQUARES, (6, 8, 8), (0, 1e-9, 1.5e-9)),
    (weight_indexes.WITH_PAWNS, (4, 9), (0, 2e-8)),
    (weight_indexes.MOBILITY, (4, 28), (0, 6e-9)),
    (weight_indexes.NEAR_OWN_KING, (8, 8), (0, 4e-9)),
    (weight_indexes.PASSED_OWN_KING, (2, 8, 8), (0, 0, 1e-9)),
    (weight_indexes.PASSED_PATH, (4, 8), (5e-10, 0)),
    (weight_indexes.SHELTER, (4, 4, 8), (0, 1e-9, 3e-10)),
    (weight_indexes.SPACE, (8,), (5e-8,)),
)
_START_MATERIAL = (0, 100, 400, 420, 600, 1200)


@dataclass(frozen=True)
class Samples:
    """A row of `counts` is White's plain terms less Black's, then White's DANGER terms, then Black's."""

    counts: NDArray[np.int8]
    phase: Floats
    chances: Floats  # White's and Black's
    scores: Floats  # for White

    def part(self, rows: slice | NDArray[np.int64]) -> "Samples":
        return Samples(self.counts[rows], self.phase[rows], self.chances[rows], self.scores[rows])


def read_samples(lines: list[str]) -> Samples:
    position, evaluator = Position(), Evaluator()
    counts = np.zeros((len(lines), TERM_COUNT + _DANGER_TERMS), np.int8)
    facts: list[tuple[int, ...]] = []
    row = np.zeros(2 * TERM_COUNT, np.int8)
    for line in lines:
        fen, score = line.split(";")
        board = chess.Board(fen)
        set_up(position, board)
        traced, phase, white_chances, black_chances = evaluator.trace(position)
        if not traced:
            continue  # a bare king, which has its own rule
        row[:] = 0
        row[list(traced)] = list(traced.values())
        white, black = row[:TERM_COUNT], row[TERM_COUNT:]
        counts[len(facts)] = np.concatenate((white[:DANGER] - black[:DANGER], white[DANGER:], black[DANGER:]))
        facts.append((phase, white_chances, black_chances, int(score) if board.turn else -int(score)))
    table = np.array(facts, np.float32)
    table /= (FULL_PHASE, FULL_SCALE, FULL_SCALE, 1)
    return Samples(counts[: len(facts)], table[:, 0], table[:, 1:3], table[:, 3])


def _predict(weights: Floats, batch: Samples) -> tuple[Floats, Floats]:
    """Scores for White, and the gradient of the loss. `weights` has a middlegame and an endgame column."""
    counts = batch.counts.astype(np.float32)
    plain, by_white, by_black = np.split(counts, [DANGER, TERM_COUNT], axis=1)
    attack = np.maximum(by_white @ weights[DANGER:], 0)
    danger = np.maximum(by_black @ weights[DANGER:], 0)
    pairs = plain @ weights[:DANGER] + (attack**2 - danger**2) / DANGER_DIVISOR
    chances = np.where(pairs[:, 1] > 0, batch.chances[:, 0], batch.chances[:, 1])
    middlegame = np.where(chances * FULL_SCALE <= DEAD_DRAW, chances, 1) * batch.phase
    blend = np.stack((middlegame, (1 - batch.phase) * chances), axis=1)
    scores = (pairs * blend).sum(axis=1)

    expected = _winning_chance(scores)
    slope = (expected - _winning_chance(batch.scores)) * expected * (1 - expected) / _CENTIPAWNS_PER_LOGIT
    by_pair = blend * slope[:, None] / len(scores)
    by_danger = (by_white.T @ (by_pair * attack) - by_black.T @ (by_pair * danger)) * 2 / DANGER_DIVISOR
    return scores, np.concatenate((plain.T @ by_pair, by_danger))


def predict(weights: Floats, samples: Samples) -> Floats:
    return _predict(weights, samples)[0]


def _winning_chance(scores: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(scores / (2 * _CENTIPAWNS_PER_LOGIT))).astype(np.float32)


def error(weights: Floats, samples: Samples) -> float:
    """Root mean square, in winning chance."""
    misses = _winning_chance(predict(weights, samples)) - _winning_chance(samples.scores)
    return float(np.sqrt(np.mean(misses**2)))


def starting_weights() -> Floats:
    weights = np.zeros((TERM_COUNT, 2), np.float32)
    weights[weight_indexes.MATERIAL : weight_indexes.SQUARES] = np.array(_START_MATERIAL)[:, None]
    weights[weight_indexes.DANGER_ATTACKER : weight_indexes.DANGER_NO_QUEEN] = (
        15  # at zero, a square has no slope to follow
    )
    return weights


def _restraint(weights: Floats, start: Floats) -> Floats:
    gradient = _PULL_TO_START * (weights - start)
    for first, shape, pulls in _SMOOTH_TABLES:
        table = slice(first, first + math.prod(shape))
        for axis, pull in enumerate(pulls):
            if pull:
                steps = np.diff(weights[table].reshape(*shape, 2), axis=axis)
                gradient[table] -= pull * np.diff(steps, axis=axis, prepend=0, append=0).reshape(-1, 2)
    return gradient


def fit(samples: Samples, epochs: int) -> Floats:
    start = starting_weights()
    weights, momentum, energy = start.copy(), np.zeros_like(start), np.zeros_like(start)
    generator = np.random.default_rng(1)
    count = len(samples.scores)
    batches = -(-count // _BATCH)
    step = 0
    for _ in range(epochs):
        for rows in np.array_split(generator.permutation(count), batches):
            step += 1
            gradient = _predict(weights, samples.part(rows))[1] + _restraint(weights, start)
            momentum += 0.1 * (gradient - momentum)
            energy += 0.002 * (gradient**2 - energy)
            size = _FIRST_STEP * (1 - step / (epochs * batches + 1)) ** 2
            weights -= size * momentum / (np.sqrt(energy / (1 - 0.998**step)) + 1e-10)
    return weights


def weights_module(weights: Floats) -> str:
    names = [name for name in vars(weight_indexes) if name.isupper()]
    layout = [(name, getattr(weight_indexes, name)) for name in names[: names.index("TERM_COUNT") + 1]]
    lines = [
        '"""The weights of the evaluation, in centipawns. Written by `python3 run.py tool tuning.fit`."""',
        "",
    ]
    lines.append("# fmt: off")
    for column, title in enumerate(("MIDDLEGAME_WEIGHTS", "ENDGAME_WEIGHTS")):
        lines.append(f"{title} = (")
        for (name, first), (_, end) in itertools.pairwise(layout):
            values = [f"{round(float(value)):4}," for value in weights[first:end, column]]
            width = next((width for width in (8, 14, 9, 6) if len(values) % width == 0), len(values))
            width = 14 if name == "MOBILITY" else width
            rows = ["".join(values[at : at + width]) for at in range(0, len(values), width)]
            text = f"{rows[0]}  # {name}" if len(rows) == 1 else "\n".join([f"# {name}", *rows])
            lines.append(textwrap.indent(text, "    "))
        lines.append(")")
    return "\n".join(lines) + "\n"


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool tuning.fit", description=__doc__)
    parser.add_argument("--labels", type=Path, default=LABELS)
    parser.add_argument("--epochs", type=int, default=12)
    options = parser.parse_args(arguments)
    if not options.labels.exists():
        parser.error(f"{options.labels} does not exist. Run `python3 run.py tool tuning.label` first.")
    samples = read_samples([line for line in options.labels.read_text().splitlines() if line])
    split = round(len(samples.scores) * (1 - _HELD_OUT))  # the file is in order of games, so none is shared
    held_out = samples.part(slice(split, None))
    weights = np.round(fit(samples.part(slice(split)), options.epochs))
    (APP / "engine" / "weights.py").write_text(weights_module(weights), encoding="utf-8")
    print(f"Fitted on {split} positions. Error in winning chance on {len(held_out.scores)} others:")
    print(f"{error(starting_weights(), held_out):.4f} before, {error(weights, held_out):.4f} after")
