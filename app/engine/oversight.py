"""Blind spots for the weak levels: moves that the search fails to consider, as a person might."""

from typing import Final

from app.engine.bits import ALL_SQUARES, Key, distance, relative_rank
from app.engine.moves import origin_of, target_of
from app.engine.position import Position

_SCRAMBLER: Final[Key] = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio
_MOST_MISSED: Final = 900  # per mille


class Oversight:
    def __init__(self) -> None:
        self.rate: int = 0  # per mille, for a short forward move in direct reply
        self.salt: Key = 0

    def misses(self, position: Position, move: int, ply: int, last_target: int) -> bool:
        """Deep, backward and long moves are missed most. Getting out of check never is.

        The dice depend on the move alone, so a move that is missed stays missed in every line.
        """
        if self.rate == 0 or position.checkers:
            return False
        origin = origin_of(move)
        target = target_of(move)
        quarters = 3 + ply
        if relative_rank(position.turn, target) < relative_rank(position.turn, origin):
            quarters += 3
        if distance(origin, target) > 2:
            quarters += 2
        if target == last_target:  # the piece that has just moved draws the eye
            quarters = 1
        identity = self.salt + move * 16 + position.squares[origin]
        mixed = identity * _SCRAMBLER & ALL_SQUARES
        dice: int = (((mixed ^ mixed >> 29) * _SCRAMBLER & ALL_SQUARES) >> 40) % 1000
        return dice < min(_MOST_MISSED, self.rate * quarters // 4)
