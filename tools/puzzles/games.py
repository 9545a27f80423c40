"""The games that the miner takes its positions from, as lists of SAN."""

import itertools
import lzma
import random
from collections.abc import AsyncIterator
from pathlib import Path

import chess

from app.uci.interface import Engine, Limit

_STRIDE = 97  # games are sorted by player and date; stepping through them mixes both
_RUNGS = ("easy", "casual", "medium")
_LONGEST_GAME = 110  # plies


async def master_games(path: Path, first: int) -> AsyncIterator[list[str]]:
    """The file holds bare scores, one a line, which is far quicker to split than to parse."""
    with lzma.open(path, "rt", encoding="utf-8", errors="replace") as file:
        scores = [line for line in file if line.startswith("1. ")]
    mixed = itertools.chain.from_iterable(scores[start::_STRIDE] for start in range(_STRIDE))
    for score in itertools.islice(mixed, first, None):
        yield [word for word in score.split()[:-1] if not word.endswith(".")]


async def ladder_games(ladder: Engine, chance: random.Random) -> AsyncIterator[list[str]]:
    """Games between two copies of a weak level, without end."""
    while True:
        board, game, level = chess.Board(), list[str](), chance.choice(_RUNGS)
        while len(game) < _LONGEST_GAME and not board.is_insufficient_material():
            result = await ladder.search(board, Limit(time=1), options={"Level": level})
            if result.move is None:
                break
            game.append(board.san_and_push(result.move))
        yield game
