"""A repertoire with many variations on the analysis board."""

import statistics

from playwright.sync_api import Browser

from tools.bench.storage.inputs import repertoire
from tools.bench.storage.timing import Timer, quiet_moves
from tools.driver import Driver, Saves

_MOVES = 30
_SHOWN = 'document.querySelector(".move-tree [data-ply]")'


def measure(browser: Browser, variations: int) -> None:
    print("A tree, in seconds (of the page's CPU): opening its file, the longest block then, and a move.")
    for count in (5, variations):
        saves, text = Saves(), repertoire(count)
        saves.profile.document("settings").set("evaluation_in_analysis", False)
        driver = Driver.in_new_context(browser, saves=saves).open("games")
        timer = Timer(driver)
        with timer() as opening:
            driver.drop_file("repertoire.pgn", text=text)
            timer.until(_SHOWN)
        timer.until('localStorage.getItem("kibitz:doc:main:analyses")')
        driver.page.keyboard.press("Home")
        with timer(_MOVES) as move:
            times = driver.time_moves(quiet_moves(_MOVES))
        print(
            f"{count:>7,} variations, {len(text):>9,} characters: {opening}, {opening.block:.2f}, "
            f"{move}; median move {statistics.median(times):.0f} ms"
        )
        driver.page.context.close()
