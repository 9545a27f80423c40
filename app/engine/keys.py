"""Zobrist keys: a position's key is the exclusive or of those of its features."""

import random
from typing import Final

from app.engine.bits import PIECES, Key


def _random_keys(count: int, seed: int) -> list[Key]:
    generator = random.Random(seed)
    return [generator.getrandbits(64) for _ in range(count)]


PIECE_KEYS: Final[list[Key]] = _random_keys(PIECES * 64, seed=1)
CASTLING_KEYS: Final[list[Key]] = _random_keys(64, seed=2)  # by the rook's square
EN_PASSANT_KEYS: Final[list[Key]] = [0, *_random_keys(63, seed=3)]  # square 0 stands for none
BLACK_TO_MOVE_KEY: Final[Key] = _random_keys(1, seed=4)[0]
