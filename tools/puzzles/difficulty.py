"""The model that estimates a puzzle's rating: one small hidden layer over `features`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from app.train.puzzle import Puzzle
from tools.puzzles.features import features

Array = NDArray[np.float64]

WEIGHTS = Path(__file__).with_name("difficulty.json")
CENTRE, SPREAD = 1500, 500


def feature_table(puzzles: Sequence[Puzzle]) -> Array:
    return np.array([features(puzzle) for puzzle in puzzles], dtype=np.float64)


@dataclass
class Model:
    means: Array
    deviations: Array
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def ratings(self, table: Array) -> Array:
        units = np.maximum(0, (table - self.means) / self.deviations @ self.hidden + self.hidden_bias)
        return CENTRE + SPREAD * (units @ self.output + self.output_bias)

    def save(self) -> None:
        rows = (f'"{f.name}": {getattr(self, f.name).round(3).tolist()}' for f in fields(self))
        WEIGHTS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")

    @classmethod
    @cache
    def load(cls) -> "Model":
        weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        return cls(**{name: np.array(values) for name, values in weights.items()})
