"""Examining many games on all cores."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from app.game.game import Game
from app.habits.examination import examine
from app.habits.findings import Sides
from app.review import review_game
from tools.commands.review import shipped_book
from tools.engines import stockfish
from tools.node import install_packages

_GAMES_AN_ENGINE = 10  # starting one costs about as much as a game


def examine_all(games: Sequence[Game], *, reviewing: bool = False) -> Iterator[Sides | None]:
    """In their order. With `reviewing`, each game gets a whole review first. Raises `EngineError`."""
    install_packages()  # once, and not in each process
    cores = os.cpu_count() or 1
    size = max(1, min(_GAMES_AN_ENGINE, len(games) // cores))
    with ProcessPoolExecutor(cores) as pool:
        runs = (games[start : start + size] for start in range(0, len(games), size))
        for found in pool.map(partial(_examine_run, reviewing=reviewing), runs):
            yield from found


def _examine_run(games: Sequence[Game], *, reviewing: bool) -> list[Sides | None]:
    async def run() -> list[Sides | None]:
        book, found = shipped_book(), []
        with stockfish() as engine:
            for game in games:
                await engine.new_game()  # so that a game's findings do not depend on its neighbours
                if reviewing:
                    await review_game(game, engine, book=book)
                found.append(await examine(game, engine, book))
        return found

    return asyncio.run(run())
