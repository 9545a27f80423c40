"""A library of online games, added through the Import dialog of a real page."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from playwright.sync_api import Browser

from app.game.game import Game
from tools.bench.storage.inputs import online_games
from tools.bench.storage.timing import Cost, Timer, quiet_moves
from tools.driver import Driver, Saves

_MOVES = 40
_STARTS = 3
_HOUR_MS = 3_600_000
_COUNT = 'document.querySelector(".game-count")?.textContent'
_IS_IDLE = '!document.querySelector("main[aria-busy], main progress:not([hidden])")'


def new_page(browser: Browser) -> Driver:
    driver = Driver.in_new_context(browser, saves=Saves(Game("current", time.time()))).open()
    driver.page.set_default_timeout(_HOUR_MS)
    return driver


def choose_file(driver: Driver, button: str, file: Path) -> None:
    with driver.page.expect_file_chooser() as chooser:
        driver.button(button).click()
    chooser.value.set_files(file)


def go_to(driver: Driver, timer: Timer, address: str, condition: str) -> Cost:
    with timer() as cost:
        driver.page.evaluate("address => { location.hash = address; }", address)
        timer.until(condition)
    return cost


def _playing(driver: Driver) -> Iterator[tuple[str, Cost]]:
    starts = []
    for _ in range(_STARTS):
        driver.page.goto("about:blank")
        with Timer(driver)() as cost:
            driver.open("play/current")
        starts.append(cost)
    wall, cpu = (statistics.median(getattr(each, name) for each in starts) for name in ("wall", "cpu"))
    yield "start-up", Cost(wall, cpu)
    with Timer(driver)(_MOVES) as cost:
        driver.time_moves(quiet_moves(_MOVES))
    yield "a move", cost


def add_games(driver: Driver, file: Path, size: int) -> Cost:
    page, timer = driver.page, Timer(driver)
    go_to(driver, timer, "games", 'document.querySelector(".game-row")')
    driver.button("Import").click()
    with timer() as cost:
        choose_file(driver, "Choose a PGN file", file)
        page.get_by_role("button", name="Add all to library").click()
        timer.until(f"document.querySelector(\"dialog[aria-label='{size:,} games added']\")")
    return cost


def _with_games(driver: Driver, file: Path, size: int) -> Iterator[tuple[str, Cost]]:
    yield "adding", add_games(driver, file, size)
    yield from _playing(driver)
    page, timer = driver.page, Timer(driver)
    yield "Games: first rows", go_to(driver, timer, "games", 'document.querySelector(".game-row")')
    yield "Games: the rest", go_to(driver, timer, "games", f'{_COUNT} === "{size + 1:,} games"')
    queries = ("opponent1", "draw", "2015-03", "opponent", "lost")
    with timer(len(queries)) as cost:
        for query in queries:
            page.get_by_label("Search games").fill(query)
    yield "a search", cost
    page.get_by_label("Search games").fill("")


def _progress(driver: Driver) -> Iterator[tuple[str, Cost]]:
    for name in ("Progress, first time", "Progress, after a reload"):
        driver.open("play/current").reload()
        timer = Timer(driver)
        yield name, go_to(driver, timer, "progress", 'document.querySelector(".progress-cards table")')


def _own_openings(driver: Driver, *names: str) -> Iterator[tuple[str, Cost]]:
    page = driver.page
    for name in (f"own openings, {each}" for each in names):
        driver.open("openings").reload()
        timer = Timer(driver)
        with timer() as cost:
            page.get_by_role("radio", name="Your games").check()
            timer.until('document.querySelector("main table tbody tr")')
        yield f"{name}: first rows", cost
        with timer() as cost:
            timer.until(_IS_IDLE)
        yield f"{name}: the rest", cost


def _backing_up(browser: Browser, driver: Driver, file: Path, size: int) -> Iterator[tuple[str, Cost]]:
    driver.open("profile")
    with Timer(driver)() as cost, driver.page.expect_download() as download:
        driver.button("Download backup").click()
    download.value.save_as(file)
    yield "backup", cost
    driver.page.goto("about:blank")  # it stands for another device, whose skim would not share our cores
    other = new_page(browser).open("profile")
    with Timer(other)() as cost:
        choose_file(other, "Restore a backup", file)
        other.page.get_by_role("button", name="Restore", exact=True).click()
        other.page.get_by_role("dialog", name="Backup restored").get_by_text(
            f"Games added: {size + 1:,}"
        ).wait_for()
    yield "restore", cost
    yield from _own_openings(other, "after a restore")
    other.page.context.close()


def measure(browser: Browser, table: Path, sizes: list[int]) -> None:
    print("A library, in seconds (of the page's CPU), in Chromium from disk.")

    def report(size: int, costs: Iterator[tuple[str, Cost]]) -> None:
        for name, cost in costs:
            print(f"{size:>7,} games  {name:<42}{cost}", flush=True)

    report(0, _playing(empty := new_page(browser)))
    empty.page.context.close()
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            games, backup = Path(folder, "games.pgn"), Path(folder, "backup.json")
            games.write_text("".join(islice(online_games(table), size)), "utf-8")
            report(size, _with_games(driver := new_page(browser), games, size))
            report(size, _backing_up(browser, driver, backup, size))
            report(size, _progress(driver))
            report(size, _own_openings(driver, "first time", "after a reload"))
            driver.page.context.close()
            print(f"{size:>7,} games: {games.stat().st_size:,} bytes, {backup.stat().st_size:,} of backup")
