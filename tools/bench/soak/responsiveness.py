"""What a move costs in a very long game, and how smooth a drag is while the engine thinks."""

import itertools
import math
import statistics
import time

from playwright.sync_api import Browser, expect

from app.game.game import Player
from tools.driver import Driver, Saves
from tools.samples import random_game

_TIMED_PLIES = 30
_DRAG_SECONDS = 1.5
_RECORD_FRAMES = """() => {
    self.frames_ = [];
    const frame = (time) => { frames_.push(time); requestAnimationFrame(frame); };
    requestAnimationFrame(frame);
}"""


def _milliseconds_a_move(browser: Browser, plies: int, faults: list[str]) -> float:
    game = random_game(plies + _TIMED_PLIES, seed=1)
    moves = [ply.san for ply in game.plies[plies:]]
    driver = Driver.in_new_context(browser, saves=Saves(random_game(plies, seed=1))).open()
    times = driver.time_moves(moves)
    expect(driver.moves).to_have_count(len(game.plies))
    driver.page.context.close()
    faults += driver.faults
    return statistics.median(times)


def _drag_frames(browser: Browser, faults: list[str]) -> list[float]:
    game = random_game(20, seed=2)
    game.black = Player("Computer", level="max")
    driver = Driver.in_new_context(browser, saves=Saves(game)).open()
    mouse = driver.page.mouse
    for _ in range(2):  # the first reply shows that the engine is up
        expect(driver.status).to_contain_text("White to move")
        board = driver.position()
        driver.play(board.san(next(iter(board.legal_moves))))
    x, y = driver.centre("d4")
    mouse.move(
        *driver.centre(next(name for name in ("a2", "b2", "g2", "h2", "a1", "h1") if _is_white(driver, name)))
    )
    mouse.down()
    driver.page.evaluate(_RECORD_FRAMES)
    start = time.monotonic()
    while (angle := time.monotonic() - start) < _DRAG_SECONDS:
        mouse.move(x + 200 * math.cos(angle * 5), y + 200 * math.sin(angle * 5))
    frames: list[float] = driver.page.evaluate("frames_")
    if "Black to move" not in driver.status.inner_text() or not driver.page.locator(".piece.held").count():
        faults.append("the drag did not last while the engine thought, so its figures mean nothing")
    driver.page.context.close()
    faults += driver.faults
    return [later - earlier for earlier, later in itertools.pairwise(frames)]


def _is_white(driver: Driver, square: str) -> bool:
    return "white" in (driver.square(square).get_attribute("aria-label") or "")


def run(browser: Browser) -> list[str]:
    faults: list[str] = []
    short, long = (_milliseconds_a_move(browser, plies, faults) for plies in (10, 600))
    print(f"A move takes {short:.1f} ms at move 6 and {long:.1f} ms at move 301: {long / short:.2f} times.")
    print(f"  Method: the median of {_TIMED_PLIES} typed moves, each played, saved and drawn.")
    frames = _drag_frames(browser, faults)
    slow = sum(frame > 20 for frame in frames)
    print(f"A drag: the longest of {len(frames)} frames took {max(frames):.1f} ms; {slow} took over 20 ms.")
    print("  Method: the time between animation frames, while the engine searches at full strength.")
    return faults
