"""How long a review takes in the real page: of one game, of several, and of a game just played."""

import itertools
import random
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import chess.pgn
from playwright.sync_api import Browser, expect

from app.game.game import Game, Player
from app.human import move_odds
from app.pgn.convert import from_pgn
from tools.bench.review.games import read_games
from tools.chromium import chromium_on_cores
from tools.driver import Driver, Saves

_PLIES = 80
_GAMES = 4
_PATIENCE_MS = 600_000
_PLAYED_MOVES = 30
_THINKING_SECONDS = 2
_RATING = 1400

# Listens from outside the app: to what Stockfish reports, to the page's long tasks, and to the move list.
_WATCH = """
const seen = (window.seen = { search: 0, nodes: 0, longest: 0 });
let last = null;
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      for (const line of data.split("\\n")) {
        last = /^info .* nodes (\\d+) .* time (\\d+)/.exec(line) ?? last;
        if (!last || !/^bestmove/.test(line)) continue;
        seen.nodes += Number(last[1]);
        seen.search += Number(last[2]);
        last = null;
      }
    });
  }
};
addEventListener("click", function watch({ target }) {
  if (!/^Review( game)?$/.test(target.closest("a, button")?.textContent.trim())) return;
  removeEventListener("click", watch, true);
  const start = performance.now();
  new PerformanceObserver((list) => {
    for (const task of list.getEntries())
      if (task.startTime - start > seen.first) seen.longest = Math.max(seen.longest, task.duration);
  }).observe({ type: "longtask" });
  new MutationObserver(() => {
    if (document.querySelector("[data-grade]")) seen.first ??= performance.now() - start;
    if (document.querySelector(".summary")) seen.total ??= performance.now() - start;
  }).observe(document.body, { childList: true, subtree: true });
}, true);
"""


def report(path: Path) -> None:
    games = list(_games_of_usual_length(path))
    if not games:
        raise SystemExit(f"{path} has no game of {_PLIES} plies or more.")
    with chromium_on_cores(1) as browser:
        _one_by_one(browser, games)
        alone = _review_all(browser, games, cores=1)
    with chromium_on_cores(2) as browser:
        together = _review_all(browser, games, cores=2)
        print(f"Review all of those {len(games)} games: {alone:.1f} s with one analyst on one core,")
        print(
            f"  {together:.1f} s with two on two: {alone / together:.2f} times as fast (target 1.6)",
            flush=True,
        )
        _after_a_game(browser)
    if sys.platform != "linux":
        print("This system cannot hold a process to some of its cores, so all of them were used.")


def _one_by_one(browser: Browser, games: Sequence[Game]) -> None:
    runs = []
    for game in games:
        driver = _open(browser, "games", [game], cores=1)
        driver.page.get_by_role("link", name="Review", exact=True).first.click()
        runs.append(run := _seen(driver))
        print(f"  {run['total']:.1f} s, of which Stockfish {run['search']:.1f} s", flush=True)
    total, first = (statistics.median(run[name] for run in runs) for name in ("total", "first"))
    ratio = statistics.median(run["total"] / run["search"] for run in runs)
    pace = sum(run["nodes"] for run in runs) / sum(run["search"] for run in runs)
    print(f"Review of {_PLIES} plies in Chromium, on one core; median of {len(runs)} games")
    print(f"  Stockfish searched {pace:,.0f} thousand nodes a second")
    print(f"  complete after {total:.1f} s")
    print(f"  that is {ratio:.2f} times Stockfish's own time (target 1.5)")
    print(f"  first grade after {first:.2f} s (target 1)")
    print(f"  longest pause of the page from then on: {1000 * max(run['longest'] for run in runs):.0f} ms")
    print("  Method: from the click on Review in a fresh page, so Stockfish's start is included. The games")
    print(f"  are the file's first with {_PLIES} plies or more, cut there, without their %eval.")
    print("  Pauses under 50 ms count as 0.", flush=True)


def _review_all(browser: Browser, games: Sequence[Game], *, cores: int) -> float:
    """The seconds from the start of the work until no game is left."""
    driver = _open(browser, "games", games, cores=cores)
    driver.button("Review all").click()
    pause, go_on = (driver.page.get_by_role("button", name=name) for name in ("Pause", "Continue"))
    pause.or_(go_on).first.wait_for()
    if go_on.is_visible():  # it asks which player is this person
        go_on.click()
    pause.wait_for()
    start = time.perf_counter()
    driver.page.wait_for_function(
        "!document.querySelector('.review-all:not([hidden])')", polling=200, timeout=_PATIENCE_MS
    )
    seconds = time.perf_counter() - start
    driver.page.context.close()
    return seconds


def _after_a_game(browser: Browser) -> None:
    game = Game("played", time.time(), black=Player("Computer (Medium)", level="medium"))
    driver, chance, board = _open(browser, "", [game], cores=2), random.Random(0), chess.Board()
    review = driver.page.get_by_role("button", name="Review game")
    while board.fullmove_number <= _PLAYED_MOVES and not review.is_visible():
        time.sleep(_THINKING_SECONDS)
        odds = move_odds(board, _RATING)
        driver.play(board.san(chance.choices(list(odds), list(odds.values()))[0]))
        expect(driver.moves.nth(board.ply() + 1).or_(review.filter(visible=True)).first).to_be_attached()
        board = driver.position()
    if not review.is_visible():
        driver.button("Resign").click()
        driver.button("Resign").click()
    review.click()
    print(f"Review of a game of {board.ply()} plies against Medium, on two cores")
    print(f"  complete {_seen(driver)['total']:.1f} s after the click (target 3)")
    print(
        f"  Method: the person thinks for {_THINKING_SECONDS} s a move, plays as people rated {_RATING} do,"
    )
    print(f"  resigns after move {_PLAYED_MOVES} at the latest, and asks for the review at once.")


def _open(browser: Browser, address: str, games: Sequence[Game], *, cores: int) -> Driver:
    driver = Driver.in_new_context(browser, saves=Saves(*games))
    driver.page.add_init_script(_WATCH)
    driver.claim_cores(cores)
    return driver.open(address)


def _seen(driver: Driver) -> dict[str, float]:
    """Once the review is whole: seconds, and thousands of nodes."""
    driver.page.wait_for_function("seen.total", polling=500, timeout=_PATIENCE_MS)
    seen = {name: value / 1000 for name, value in driver.page.evaluate("seen").items()}
    driver.page.context.close()
    return seen


def _games_of_usual_length(path: Path) -> Iterator[Game]:
    """Without comments: a game that brings its scores is hardly searched."""
    long_enough = (game for _, game in read_games(path) if game.end().ply() >= _PLIES)
    for game in itertools.islice(long_enough, _GAMES):
        bare = chess.pgn.Game(game.headers)
        bare.add_line(list(game.mainline_moves())[:_PLIES])
        yield from_pgn(bare, time.time())
