"""The running sum of evaluation terms.

A middlegame and an endgame value share one integer, so that one addition serves both.
"""

from typing import Final

from app.engine.weight_indexes import TERM_COUNT
from app.engine.weights import ENDGAME_WEIGHTS, MIDDLEGAME_WEIGHTS

_WEIGHTS: Final[list[int]] = [
    middlegame + endgame * 65536
    for middlegame, endgame in zip(MIDDLEGAME_WEIGHTS, ENDGAME_WEIGHTS, strict=True)
]


def middlegame_part(pair: int) -> int:
    return ((pair + 32768) & 65535) - 32768


def endgame_part(pair: int) -> int:
    return (pair + 32768) >> 16


class Tally:
    def __init__(self) -> None:
        self.tracing: bool = False
        self._counts: list[int] = [0] * (2 * TERM_COUNT)

    def weigh(self, color: int, term: int, count: int) -> int:
        """The pair of values for `count` times a term. While tracing, the count is kept for the tuner."""
        if self.tracing:
            self._counts[color * TERM_COUNT + term] += count
        return _WEIGHTS[term] * count

    def take_counts(self) -> dict[int, int]:
        """What was weighed since the last call. Black's terms follow all of White's."""
        counts = {}
        for index in range(2 * TERM_COUNT):
            if self._counts[index]:
                counts[index] = self._counts[index]
                self._counts[index] = 0
        return counts
