"""Whether memory stays level over many games with reviews."""

from playwright.sync_api import Browser, expect

from tools.driver import Driver
from tools.samples import random_game

_PLIES = 16
_PYTHON = """async () => {
    const python = await kibitz.python();
    return [python._module.HEAP8.length, python.runPython("import gc; gc.collect(); len(gc.get_objects())")];
}"""


def _play_and_review(driver: Driver, seed: int) -> None:
    driver.button("New game").click()
    driver.page.get_by_role("radio", name="Two players").check()
    driver.button("Start game").click()
    expect(driver.moves).to_have_count(0)
    driver.play(" ".join(ply.san for ply in random_game(_PLIES, seed).plies))
    driver.button("Resign").click()
    driver.button("Resign").click()
    driver.button("Review game").click()
    expect(driver.button("Next mark")).to_be_visible()
    expect(driver.page.get_by_role("progressbar")).to_have_count(0)
    driver.go("Play")


def _reading(driver: Driver) -> str:
    session = driver.page.context.new_cdp_session(driver.page)
    for _ in range(3):  # each collector frees things that hold the other's objects
        session.send("HeapProfiler.collectGarbage")
        python_heap, objects = driver.page.evaluate(_PYTHON)
    used = session.send("Runtime.getHeapUsage")["usedSize"]
    counters = session.send("Memory.getDOMCounters")
    session.detach()
    sizes = f"{python_heap / 1e6:14.1f}{objects:16,}{used / 1e6:10.1f}"
    return f"{sizes}{counters['nodes']:11,}{counters['jsEventListeners']:11,}"


def run(browser: Browser, games: int) -> list[str]:
    driver = Driver.in_new_context(browser).open()
    print(f"The page's memory after garbage collection. Each game has {_PLIES} plies and a whole review.")
    print("  games    Python, MB  Python objects    JS, MB  DOM nodes  listeners")
    for number in range(1, games + 1):
        _play_and_review(driver, number)
        if number % max(1, games // 5) == 0:
            print(f"{number:7}{_reading(driver)}", flush=True)
    driver.page.context.close()
    return driver.faults
