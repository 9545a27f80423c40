"""How long skimming takes in the real page, on one core, and whether the page stays responsive."""

import time
from collections.abc import Sequence

from playwright.sync_api import expect

from app.game.game import Game
from app.pgn import write_pgn
from app.pgn.convert import to_pgn
from tools.chromium import chromium_on_cores
from tools.driver import Driver, Saves

_GAMES = 40
_PATIENCE_MS = 600_000
_WATCH = """
window.pauses = [];
new PerformanceObserver((list) => pauses.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });
"""


def report(histories: Sequence[Sequence[Game]]) -> None:
    print(f"The last {_GAMES} games of each history, pasted into Chromium on one core, with Progress open")
    saves = Saves()
    saves.profile.document("own-names").set("player", True)
    with chromium_on_cores(1) as browser:
        for history in histories:
            games, driver = history[-_GAMES:], Driver.in_new_context(browser, saves=saves)
            driver.claim_cores(1)
            page = driver.open("games").page
            driver.button("Import").first.click()
            page.get_by_role("textbox", name="Or paste").fill(
                "".join(write_pgn(to_pgn(game)) for game in games)
            )
            driver.button("Import").last.click()
            start = time.perf_counter()
            driver.button("Add all to library").click()
            driver.button("See your habits").click()
            page.locator(".habit").wait_for(timeout=_PATIENCE_MS)
            first = time.perf_counter() - start
            page.evaluate(f"() => {{ {_WATCH} }}")
            expect(page.locator(".progress-basis p")).not_to_contain_text("to read", timeout=_PATIENCE_MS)
            each, plies = (time.perf_counter() - start) / len(games), sum(len(game.plies) for game in games)
            print(f"  {each:.2f} s a game of {plies / len(games):.0f} plies (target 2);", end=" ")
            print(f"first diagnosis after {first:.0f} s (target 60);", end=" ")
            print(f"longest pause {max([0, *page.evaluate('pauses')]):.0f} ms", flush=True)
            page.context.close()
