"""Whether memory stays level over many games with reviews."""

import random
import re
import subprocess
from pathlib import Path

from playwright.sync_api import Browser, expect

from app.core.positions import after
from tools.driver import Driver

Reading = dict[str, float]

FLAGS = ("--js-flags=--expose-gc",)  # nothing else makes a worker collect its garbage

_MOVES = 8
_READINGS = 5
_WITH_GARBAGE = "before, MB"
_WARM_UP_GAMES = 15  # modules load, and WebAssembly is optimised
_PYTHON = """async () => {
    const python = await kibitz.python();
    return [python._module.HEAP8.length, python.runPython("import gc; gc.collect(); len(gc.get_objects())")];
}"""
# How much each figure may rise and still be level: at once, and for each game, which is kept with its drills.
_ALLOWED_RISE = {
    "Python, MB": (8, 0),  # WebAssembly memory grows in steps of a fifth
    "Python objects": (3000, 100),
    "JS, MB": (2, 0),
    "DOM nodes": (300, 0),
    "listeners": (30, 0),
    "workers": (0, 0),
    "process, MB": (20, 0),
}


def _play_and_review(driver: Driver, rng: random.Random) -> None:
    driver.button("New game").click()
    driver.button("Start game").click()
    for ply in range(0, 2 * _MOVES + 1, 2):
        expect(driver.moves).to_have_count(ply)
        board = driver.position()
        moves = [move for move in board.legal_moves if not after(board, [move]).is_game_over()]
        if ply == 2 * _MOVES or not moves:
            break
        driver.play(board.san(rng.choice(moves)))
    if not board.is_checkmate():
        driver.button("Resign").click()
        driver.button("Resign").click()
    driver.button("Review game").click()
    expect(driver.page.locator(".summary")).to_be_visible()
    driver.go("Play")


def _resident_bytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        return 1024 * int(re.findall(r"VmRSS:\s*(\d+)", status.read_text())[0])
    return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))


def _process_bytes(browser: Browser) -> int:
    """A page shares its process with its workers. It is the largest of the browser's renderers."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return max(_resident_bytes(process["id"]) for process in processes if process["type"] == "renderer")


def _reading(browser: Browser, driver: Driver) -> Reading:
    with_garbage = _process_bytes(browser)
    for worker in driver.page.workers:
        worker.evaluate("self.gc?.()")
    session = driver.page.context.new_cdp_session(driver.page)
    for _ in range(3):  # each collector frees things that hold the other's objects
        session.send("HeapProfiler.collectGarbage")
        python_heap, objects = driver.page.evaluate(_PYTHON)
    used = session.send("Runtime.getHeapUsage")["usedSize"]
    counters = session.send("Memory.getDOMCounters")
    session.detach()
    return {
        "Python, MB": round(python_heap / 1e6, 1),
        "Python objects": objects,
        "JS, MB": round(used / 1e6, 1),
        "DOM nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
        "workers": len(driver.page.workers),
        "process, MB": round(_process_bytes(browser) / 1e6),
        _WITH_GARBAGE: round(with_garbage / 1e6),
    }


def rises(readings: dict[int, Reading]) -> list[str]:
    """What is not level, in readings by the number of games."""
    counts = sorted(count for count in readings if count >= _WARM_UP_GAMES)
    if len(counts) < 2:
        return []
    first, last = counts[0], counts[-1]
    return [
        f"memory is not level: {name} rose from {readings[first][name]:,} at game {first} "
        f"to {readings[last][name]:,} at game {last}"
        for name, (at_once, a_game) in _ALLOWED_RISE.items()
        if readings[last][name] - readings[first][name] > at_once + a_game * (last - first)
    ]


def run(browser: Browser, games: int, cores: int | None = None) -> list[str]:
    driver, rng = Driver.in_new_context(browser), random.Random(1)
    if cores:
        driver.claim_cores(cores)
    driver.open()
    print(f"Memory after garbage collection. Each game has {_MOVES} moves against Easy, and a whole review.")
    print("The process is the resident size of the page and its workers together, after it and before.")
    print("  games" + "".join(f"{name:>16}" for name in (*_ALLOWED_RISE, _WITH_GARBAGE)))
    readings = {}
    for number in range(1, games + 1):
        _play_and_review(driver, rng)
        if number % max(1, games // _READINGS) == 0:
            readings[number] = reading = _reading(browser, driver)
            print(f"{number:7}" + "".join(f"{figure:16,}" for figure in reading.values()), flush=True)
    driver.page.context.close()
    if sum(count >= _WARM_UP_GAMES for count in readings) < 2:
        print(f"Too few games to tell whether memory is level: caches fill in the first {_WARM_UP_GAMES}.")
    return driver.faults + rises(readings)
