"""One more puzzle result, under CPython."""

import dataclasses
import itertools
import random
import statistics
import time

from app.store.backend import MemoryBackend
from app.store.profiles import Store
from app.store.records import Records
from app.train.exercise import Outcome
from app.train.puzzle import read_puzzles
from app.train.repeats import Card
from app.train.results import record_outcome
from tools.paths import DATA

_TIMED = 300


def _costs(behind: int) -> list[float]:
    store = Store(Records(MemoryBackend()), itertools.count(1.7e9, 10).__next__, random.Random(0))
    puzzle, costs = read_puzzles((DATA / "puzzles.csv").read_text("utf-8"))[0], []
    for number in range(behind + _TIMED):
        card = Card(dataclasses.replace(puzzle, id=f"p{number}"))
        start = time.process_time()
        record_outcome(
            store.last_profile(), card, Outcome.SOLVED if number % 4 else Outcome.FAILED, store.now()
        )
        costs.append(1000 * (time.process_time() - start))
    return costs[behind:]


def measure() -> None:
    print(f"One more puzzle result, in ms of CPU: {_TIMED} results, a quarter of them failures.")
    for behind in (500, 5_000):
        costs = _costs(behind)
        print(
            f"{behind:>7,} before: median {statistics.median(costs):.2f}, mean {statistics.mean(costs):.2f}"
        )
