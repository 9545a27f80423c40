"""How much a search may spend."""

import math
from dataclasses import dataclass

MAX_DEPTH = 64
UNLIMITED_NODES = 2**62

DEFAULT_OVERHEAD = 0.04  # seconds a move loses on its way to the clock
_MOVES_EXPECTED = 28
_OVERDRAFT = 4  # a hard move may take so many times its share


@dataclass(frozen=True)
class Budget:
    """The search ends at the first limit that it meets.

    `depth`, `nodes` and `seconds` are hard limits. The others only keep a new depth from beginning:
    `share` is the time that a move should take on average, and `effort` counts nodes once `least_depth`
    is reached.
    """

    depth: int = MAX_DEPTH
    nodes: int = UNLIMITED_NODES
    seconds: float = math.inf
    share: float = math.inf
    effort: int = UNLIMITED_NODES
    least_depth: int = 1

    def within(self, other: "Budget") -> "Budget":
        return Budget(
            min(self.depth, other.depth),
            min(self.nodes, other.nodes),
            min(self.seconds, other.seconds),
            min(self.share, other.share),
            min(self.effort, other.effort),
            max(self.least_depth, other.least_depth),
        )


def clock_budget(
    seconds_left: float, increment: float, moves_to_go: int | None, overhead: float = DEFAULT_OVERHEAD
) -> Budget:
    usable = max(0.0, seconds_left - overhead)
    moves = min(moves_to_go or _MOVES_EXPECTED, _MOVES_EXPECTED)
    share = max(usable / moves / 4, usable / moves + 0.8 * increment - overhead)
    seconds = min(share * _OVERDRAFT, usable * (0.8 if moves == 1 else 0.4))
    return Budget(seconds=seconds, share=min(share, seconds))
