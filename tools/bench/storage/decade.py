"""Ten years of daily use: restored into an empty browser, and then used."""

import asyncio
import dataclasses
import itertools
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import chess
from playwright.sync_api import Browser

from app.game.game import Game, Origin, Player
from app.library.ratings import GAMES, PUZZLES
from app.pgn import read_pgn
from app.pgn.convert import from_pgn
from app.review import review_game
from app.store.backend import MemoryBackend, MemoryDatabase
from app.store.backup import make_backup, read_backup
from app.store.document import stamped_entries
from app.store.envelope import unseal
from app.store.game_record import encode_game
from app.store.profiles import Store
from app.store.records import Records
from app.train.drills_from_reviews import drills_of
from app.train.puzzle import read_puzzles
from app.train.repeats import Card, Repeats
from tools.bench.storage.inputs import online_games
from tools.bench.storage.library import choose_file, go_to, new_page
from tools.bench.storage.timing import Timer, quiet_moves
from tools.driver import Driver
from tools.engines import stockfish
from tools.paths import DATA

_GAMES, _PUZZLES, _SECONDS = 11_000, 40_000, 3650 * 86_400
_REVIEWED = 12  # real games, which the 11,000 repeat
_ROUNDS, _MOVES = 9, 40
_SETTLED_MS = 15_000  # by then, the training has been read in the background


async def _reviewed(table: Path) -> list[tuple[Game, list[Card]]]:
    found = []
    with stockfish() as engine:
        for text in itertools.islice(online_games(table), _REVIEWED):
            game = from_pgn(read_pgn(text).games[0], 0)
            game.white, game.black = Player("Player", profile="main"), Player("Computer", "club", rating=1500)
            game.origin, game.source, game.title = Origin.HERE, "", ""
            found.append((game, drills_of(game, await review_game(game, engine), chess.WHITE)))
    return found


def _renamed(card: Card, id: str, game_id: str = "") -> Card:
    origin = card.origin and dataclasses.replace(card.origin, game_id=game_id)
    return Card(dataclasses.replace(card.puzzle, id=id), origin)


async def _backup(table: Path) -> str:
    """Every card has been tried, and a quarter of the puzzles were failed."""
    rng, start = random.Random(1), time.time() - _SECONDS
    store = Store(Records(MemoryBackend()), time.time, rng, MemoryDatabase())
    profile, games, cards, results, tries = store.last_profile(), {}, list[Card](), {}, {}
    for number, (game, drills) in zip(range(_GAMES), itertools.cycle(await _reviewed(table))):
        game.started, id = round(start + number * _SECONDS / _GAMES), store.new_id()
        games[profile.games.key(id)] = encode_game(game, game.started)
        results[id] = [game.started, 1500, rng.randrange(2), "club", game.started]
        cards += [_renamed(drill, f"d{store.new_id()[1:]}", id) for drill in drills]
    puzzles = read_puzzles((DATA / "puzzles.csv").read_text("utf-8"))
    for number, puzzle in zip(range(_PUZZLES), itertools.cycle(puzzles)):
        id, is_failed = store.new_id()[:8], rng.random() < 0.25
        tries[id] = [
            round(start + number * _SECONDS / _PUZZLES),
            puzzle.rating,
            "failed" if is_failed else "solved",
        ]
        cards += [_renamed(Card(puzzle), id)] * is_failed
    await store.archive.put(games)
    Repeats(profile).add(cards)
    now = round(time.time())
    due = {
        each.puzzle.id: [now + rng.randrange(-(10**5), 3 * 10**7), now - 10**6, 2, 99.5, 5.1]
        for each in cards
    }
    profile.document(GAMES).update(results)
    profile.document(PUZZLES).update(tries)
    profile.document("schedule").update(due)
    for name in (GAMES, PUZZLES, "schedule", "cards"):
        await store.pages.move(f"main:{name}")
    profile.games.save(Game("current", now))
    profile.document("session").set("game", "current")
    return await make_backup(store)


def _contents(backup: Path) -> set[object]:
    """Each game's record, and each entry of a document that has pages."""
    found: set[object] = set()
    for key, text in read_backup(backup.read_bytes()).records.items():
        if key.startswith("game:") and not key.endswith(":current"):
            found.add((key, text))
        elif key.startswith("page:"):
            entries = stamped_entries(unseal(text)).items()
            found.update((key.split(":")[2], name, str(value)) for name, (_, value) in entries)
    return found


def _use(driver: Driver, wait_ms: int) -> Iterator[tuple[str, float]]:
    driver.page.goto("about:blank")
    with Timer(driver)() as cost:
        driver.open()
    yield "start-up", cost.wall
    driver.page.wait_for_timeout(wait_ms)
    with Timer(driver)(_MOVES) as cost:
        driver.time_moves(quiet_moves(_MOVES))
    yield "a move, later" if wait_ms else "a move, at once", cost.wall
    driver.button("New game").click()
    driver.page.get_by_role("radio", name="Two players").check()
    driver.button("Start game").click()


def _compare(empty: Driver, full: Driver) -> None:
    """In turns, so that the machine's moods meet both alike."""
    times: dict[str, tuple[list[float], list[float]]] = {}
    for number, (side, driver) in itertools.product(range(_ROUNDS), enumerate((empty, full))):
        for name, seconds in _use(driver, _SETTLED_MS * (number % 3 == 2)):
            times.setdefault(name, ([], []))[side].append(seconds)
        driver.page.goto("about:blank")
    for name, both in times.items():
        few, many = map(statistics.median, both)
        print(f"  {name}: {many:.4f} s against an empty profile's {few:.4f}, {many / few:.2f} times")


def measure(browser: Browser, backup: Path) -> None:
    """`backup` is what `write_backup` wrote."""
    driver, expected = new_page(browser).open("profile"), _contents(backup)
    print(f"Ten years: {len(expected):,} games and entries, in a backup of {backup.stat().st_size:,} bytes.")
    with Timer(driver)() as cost:
        choose_file(driver, "Restore a backup", backup)
        driver.page.get_by_role("button", name="Restore", exact=True).click()
        driver.page.get_by_role("dialog", name="Backup restored").wait_for()
    print(f"  restore: {cost}")
    driver.reload()
    with Timer(driver)() as cost, driver.page.expect_download() as download:
        driver.button("Download backup").click()
    used = driver.page.evaluate("JSON.stringify(localStorage).length")
    print(f"  backup: {cost}; missing from it: {len(expected - _contents(download.value.path())):,}")
    print(f"  localStorage holds {used:,} characters", flush=True)
    _compare(new_page(browser), driver)
    driver.open()
    for address, shown in {"puzzles": ".feedback[data-your-move]", "today": ".plan-items li"}.items():
        cost = go_to(driver, Timer(driver), address, f"document.querySelector({shown!r})")
        print(f"  {address} shows, straight after a start: {cost}")
        driver.open("play").reload()


def write_backup(table: Path, folder: Path) -> Path:
    (file := folder / "decade.json").write_text(asyncio.run(_backup(table)), "utf-8")
    return file
