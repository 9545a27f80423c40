"""`bench repertoire`: whether a repertoire of 5,000 positions stays quick in the page."""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import chess
from playwright.sync_api import expect

from app.learn.repertoire.book import Step, key_of
from app.learn.repertoire.repertoire import Repertoire, Steps
from app.openings.table import OpeningTable
from tools.build import site
from tools.chromium import chromium
from tools.driver import Driver, Saves
from tools.paths import DATA

_TIME_CLICK = """button => {
    const start = performance.now();
    button.click();
    return performance.now() - start;
}"""


def sample_steps(positions: int) -> Steps:
    """For White: the masters' commonest move, against replies drawn as often as they were played."""
    table, rng, steps = OpeningTable((DATA / "openings.bin").read_bytes()), random.Random(0), Steps()
    while len(steps) < positions:
        board = chess.Board()
        while board.ply() < 25 and (played := table.continuations(board)):
            weights = [each.games**0.5 for each in played]
            move = (played[0] if board.turn else rng.choices(played, weights)[0]).move
            edge = key_of(board), move.uci()
            board.push(move)
            steps[edge] = Step(key_of(board))
    return steps


def _seconds(action: Callable[[], object], done: Callable[[], object]) -> float:
    start = time.monotonic()
    action()
    done()
    return time.monotonic() - start


def _measure(app: Driver) -> dict[str, float]:
    page, times = app.page, {}
    app.open("repertoire")
    page.get_by_label("Coverage").wait_for()  # the opponent's worker has started
    app.go("Games")
    times["open"] = _seconds(
        lambda: page.evaluate("location.hash = 'repertoire'"), page.locator(".prepared").wait_for
    )
    times["then the coverage"] = _seconds(lambda: None, page.get_by_label("Coverage").wait_for)
    times["a move"] = statistics.median(app.time_moves(["e4", "a5", "d4", "h5", "Nf3"])) / 1000
    times["add a line"] = app.button("Add this line").evaluate(_TIME_CLICK) / 1000
    times["start a rehearsal"] = _seconds(
        lambda: page.evaluate("location.hash = 'rehearse'"),
        lambda: expect(app.status).to_have_text("What do you play here?"),
    )
    return times


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(prog="run.py bench repertoire", description=__doc__).parse_args(arguments)
    site.build()
    with chromium() as browser:
        for size in (20, 5250):  # transpositions make the positions fewer than the moves
            saves = Saves()
            repertoire = Repertoire(saves.profile, chess.WHITE)
            repertoire.add(sample_steps(size))
            app = Driver.in_new_context(browser, saves=saves)
            figures = ", ".join(f"{name} {1000 * seconds:.0f} ms" for name, seconds in _measure(app).items())
            stored = sum(map(len, saves.items.values())) // 1000
            print(f"{len(repertoire.book().arrivals):,} positions in {stored} kB: {figures}")
            app.page.context.close()
    print("Method: one run of each in Chromium, by the clock; a move is the median of five.")
