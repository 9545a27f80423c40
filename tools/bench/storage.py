"""Whether 1,000 reviewed games fit in real localStorage, and what a move costs with that many."""

import argparse
import asyncio
import copy
import random
import statistics
import time
from itertools import cycle, islice

import chess
from playwright.sync_api import Browser

from app.game.game import Game
from app.pgn import read_pgn
from app.pgn.convert import from_pgn
from app.review.of_game import review_game
from tools.build.site import build
from tools.chromium import chromium
from tools.commands.review import shipped_book
from tools.driver import Driver, Saves
from tools.engines import stockfish
from tools.paths import add_data_argument

_LIBRARY_SIZE = 1000
_MOVES = 60

_COUNT_CALLS = """() => {
    self.storageCalls = 0;
    for (const name of ["getItem", "setItem", "removeItem", "key"]) {
        const original = Storage.prototype[name];
        Storage.prototype[name] = function (...args) { storageCalls++; return original.apply(this, args); };
    }
}"""
_TIME_LIST = """count => new Promise(resolve => {
    const start = performance.now();
    location.hash = "games";
    const frame = () => document.querySelector(".game-count")?.textContent === count
        ? resolve(performance.now() - start) : requestAnimationFrame(frame);
    frame();
})"""
_STORED = """() => {
    const entries = Object.entries(localStorage);
    return [entries.filter(([key]) => key.startsWith("kibitz:game:")).length, entries.flat().join("").length];
}"""


async def _review(games: list[Game]) -> None:
    with stockfish() as engine:
        for game in games:
            await review_game(game, engine, book=shipped_book())


def _library(samples: list[Game], size: int, *, imported: bool) -> Saves:
    """Records are packed one by one, so copies take the room that different games would."""
    saves = Saves()
    for sample in islice(cycle(samples), size):
        game = copy.copy(sample)
        game.id, game.source = saves.store.new_id(), sample.source if imported else ""
        saves.profile.games.save(game)
    return saves


def _quiet_moves() -> list[str]:
    board, rng = chess.Board(), random.Random(1)
    while board.ply() < _MOVES:
        board.push(rng.choice([move for move in board.legal_moves if not board.gives_check(move)]))
    return [move.uci() for move in board.move_stack]


def _measure(browser: Browser, name: str, saves: Saves) -> None:
    size = len(saves.profile.games.ids())
    saves.profile.games.save(Game("current", time.time()))
    driver = Driver.in_new_context(browser, saves=saves).open("play/current")
    driver.page.evaluate(_COUNT_CALLS)
    times = driver.time_moves(_quiet_moves())
    calls = driver.page.evaluate("storageCalls")
    stored_games, characters = driver.page.evaluate(_STORED)
    current = driver.saves().profile.games.summary("current") if stored_games > size else None
    if current is None or current.plies != _MOVES:
        print(f"{name:<26}did not fit: {stored_games:,} games were stored")
    else:
        listing = driver.page.evaluate(_TIME_LIST, f"{size + 1:,} games")
        figures = f"{characters:>12,}{statistics.median(times):>11.1f}{calls / _MOVES:>15.1f}{listing:>18.0f}"
        print(f"{name:<26}{figures}")
    driver.page.context.close()


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench storage", description=__doc__)
    add_data_argument(parser, "--games", "lichess_reviewed.pgn")
    parser.add_argument("--samples", type=int, default=8, help="how many different games to review")
    options = parser.parse_args(arguments)
    trees = read_pgn(options.games.read_bytes()).games
    # Evenly spread by length, so that a few games stand for them all.
    trees.sort(key=lambda tree: tree.end().ply())
    picks = [trees[(2 * part + 1) * len(trees) // (2 * options.samples)] for part in range(options.samples)]
    samples = [from_pgn(tree, time.time()) for tree in picks]
    asyncio.run(_review(samples))
    length = statistics.mean(len(game.plies) for game in samples)
    print(f"Copies of {len(samples)} real games of {length:.0f} plies on average, with clocks and a review.")
    print("Imported games also keep their PGN, here with a clock and an evaluation on every move.")
    print(f"A move: the median of {_MOVES}, each played, saved and drawn, in Chromium from disk.")
    print(f"{'library':<26}{'characters':>12}{'move, ms':>11}{'storage calls':>15}{'Games screen, ms':>18}")
    build()
    with chromium() as browser:
        _measure(browser, "1 played game", _library(samples, 1, imported=False))
        for kind in ("played", "imported"):
            saves = _library(samples, _LIBRARY_SIZE, imported=kind == "imported")
            _measure(browser, f"{_LIBRARY_SIZE:,} {kind} games", saves)
