"""How long a review takes in the real page."""

import contextlib
import itertools
import os
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

from app.pgn.convert import from_pgn
from tools.bench.review.games import read_games
from tools.chromium import chromium
from tools.driver import Driver, Saves

_PLIES = 80
_GAMES = 5

# Listens from outside the app: to what Stockfish reports, to the page's long tasks, and to the move list.
_WATCH = """
const seen = (window.seen = { search: 0, nodes: 0, longest: 0 });
let last = null;
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      last = /^info .* nodes (\\d+) .* time (\\d+)/.exec(data) ?? last;
      if (!last || !/^bestmove/.test(data)) return;
      seen.nodes += Number(last[1]);
      seen.search += Number(last[2]);
      last = null;
    });
  }
};
addEventListener("click", () => {
  const start = performance.now();
  new PerformanceObserver((list) => {
    for (const task of list.getEntries())
      if (task.startTime - start > seen.first) seen.longest = Math.max(seen.longest, task.duration);
  }).observe({ type: "longtask" });
  new MutationObserver(() => {
    if (document.querySelector("[data-grade]")) seen.first ??= performance.now() - start;
    if (document.querySelector(".summary")) seen.total ??= performance.now() - start;
  }).observe(document.body, { childList: true, subtree: true });
}, { capture: true, once: true });
"""


def report(path: Path) -> None:
    runs = []
    with _one_core() as cores, chromium() as browser:
        for tree in _games_of_usual_length(path):
            game = from_pgn(tree, time.time())
            driver = Driver.in_new_context(browser, saves=Saves(game))
            driver.page.add_init_script(_WATCH)
            driver.open("games").page.get_by_role("link", name="Review", exact=True).click()
            driver.page.wait_for_function("seen.total", polling=1000, timeout=600_000)
            runs.append(run := {name: value / 1000 for name, value in driver.page.evaluate("seen").items()})
            driver.page.context.close()
            print(f"  {run['total']:.1f} s, of which Stockfish {run['search']:.1f} s", flush=True)
    if not runs:
        raise SystemExit(f"{path} has no game of {_PLIES} plies or more.")
    total, first = (statistics.median(run[name] for run in runs) for name in ("total", "first"))
    ratio = statistics.median(run["total"] / run["search"] for run in runs)
    pace = sum(run["nodes"] for run in runs) / sum(run["search"] for run in runs)
    print(f"Review of {_PLIES} plies in Chromium, on {cores}; median of {len(runs)} games")
    print(f"  Stockfish searched {pace:,.0f} thousand nodes a second")
    print(f"  complete after {total:.1f} s (target 12), {ratio:.2f} times Stockfish's own time (target 1.5)")
    print(f"  first grade after {first:.2f} s (target 1)")
    print(f"  longest pause of the page from then on: {1000 * max(run['longest'] for run in runs):.0f} ms")
    print("  Method: from the click on Review in a fresh page, so Stockfish's start is included. The games")
    print(f"  are the file's first with {_PLIES} plies or more, cut there. Pauses under 50 ms count as 0.")


def _games_of_usual_length(path: Path) -> Iterator[chess.pgn.Game]:
    long_enough = (game for _, game in read_games(path) if game.end().ply() >= _PLIES)
    for game in itertools.islice(long_enough, _GAMES):
        list(game.mainline())[_PLIES - 1].variations.clear()
        yield game


@contextlib.contextmanager
def _one_core() -> Iterator[str]:
    """Processes started inside share one core, where the system can see to that."""
    if sys.platform != "linux":
        yield "all cores"
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield "one core"
    finally:
        os.sched_setaffinity(0, cores)
