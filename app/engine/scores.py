"""Scores are centipawns for the side to move. Mate in n plies from the root is MATE - n."""

from typing import Final

MAX_PLY: Final = 120

DRAW: Final = 0
MATE: Final = 30000
MATE_BOUND: Final = MATE - 1000  # any score beyond this is a mate
INFINITE: Final = MATE + 1
NO_SCORE: Final = -MATE - 2
EVALUATION_LIMIT: Final = 20000


def is_mate(score: int) -> bool:
    return abs(score) >= MATE_BOUND


def clamp(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))
