"""Timing what a page does, by the clock and by the processor: on a busy machine only the latter holds."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import chess

from tools.driver import Driver

_WATCH_BLOCKS = """() => {
    self.longestBlock = 0;
    self.blocks ??= new PerformanceObserver((list) => {
        for (const task of list.getEntries()) longestBlock = Math.max(longestBlock, task.duration);
    });
    blocks.observe({type: "longtask"});
}"""
_UNTIL = """new Promise((done) => (function look() {
    const crash = document.querySelector(".crash-details")?.value;
    crash || (CONDITION) ? done(crash) : setTimeout(look, 15);
})())"""


@dataclass
class Cost:
    """In seconds. `cpu` is that of the page's main thread, and `block` its longest task."""

    wall: float = 0
    cpu: float = 0
    block: float = 0

    def __str__(self) -> str:
        return f"{self.wall:.3f} ({self.cpu:.3f})"


class Timer:
    def __init__(self, driver: Driver) -> None:
        self._page = driver.page
        self._session = driver.page.context.new_cdp_session(driver.page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def _cpu(self) -> float:
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

    @contextmanager
    def __call__(self, repeats: int = 1) -> Iterator[Cost]:
        self._page.evaluate(_WATCH_BLOCKS)
        cost, cpu, start = Cost(), self._cpu(), time.monotonic()
        yield cost
        cost.wall, cost.cpu = (time.monotonic() - start) / repeats, (self._cpu() - cpu) / repeats
        cost.block = self._page.evaluate("self.longestBlock ?? 0") / 1000

    def until(self, condition: str) -> None:
        """Wait for a JavaScript expression to be true. Raises if the page reports an error."""
        if crash := self._page.evaluate(_UNTIL.replace("CONDITION", condition)):
            raise RuntimeError(crash)


def quiet_moves(count: int) -> list[str]:
    board, rng = chess.Board(), random.Random(1)
    while board.ply() < count:
        board.push(rng.choice([move for move in board.legal_moves if not board.gives_check(move)]))
    return [move.uci() for move in board.move_stack]
