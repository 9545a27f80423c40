"""The terms that depend on pawns and kings alone. They change seldom, so they are cached."""

from typing import Final

from app.engine.attacks import pawn_attacks
from app.engine.bits import (
    BLACK,
    FILE_A,
    KING,
    PAWN,
    WHITE,
    Bitboard,
    Key,
    beside,
    bit,
    distance,
    file_squares,
    forward,
    from_edge,
    lowest,
    nearest,
    pawn_step,
    ranks_ahead,
    relative_rank,
)
from app.engine.keys import PIECE_KEYS
from app.engine.position import Position
from app.engine.tally import Tally
from app.engine.weight_indexes import (
    BACKWARD,
    CANDIDATE,
    DOUBLED,
    ISOLATED,
    KING_TO_PAWNS,
    MATERIAL,
    PASSED,
    PASSED_ENEMY_KING,
    PASSED_OWN_KING,
    PHALANX,
    SHELTER,
    SQUARES,
    STORM,
    SUPPORTED,
)

_CACHE_SIZE: Final = 1 << 15


def orientation(color: int, king: int) -> int:
    """A square, exclusive-ored with this, is seen from that colour's side with its king on the right."""
    return 56 * color + (7 if king & 7 < 4 else 0)


class PawnStructure:
    def __init__(self, tally: Tally) -> None:
        self.passed: Bitboard = 0  # of both colours, in the position last scored
        self._tally: Tally = tally
        self._keys: list[Key] = [0] * _CACHE_SIZE
        self._scores: list[int] = [0] * _CACHE_SIZE
        self._passed: list[Bitboard] = [0] * _CACHE_SIZE

    def score(self, position: Position) -> int:
        """A pair of values, for White."""
        key = position.pawn_key
        for color in range(2):
            key ^= PIECE_KEYS[(KING * 2 + color) * 64 + position.king(color)]
        slot = key & (_CACHE_SIZE - 1)
        if self._keys[slot] != key or self._tally.tracing:
            self.passed = 0
            self._keys[slot] = key
            self._scores[slot] = self._side(position, WHITE) - self._side(position, BLACK)
            self._passed[slot] = self.passed
        self.passed = self._passed[slot]
        return self._scores[slot]

    def _side(self, position: Position, color: int) -> int:
        king = position.king(color)
        view = orientation(color, king)
        total = self._tally.weigh(color, SQUARES + (KING - 1) * 64 + (king ^ view), 1)
        closest = 7
        pawns = position.by_type[PAWN]
        while pawns:
            square = lowest(pawns)
            pawns &= pawns - 1
            closest = min(closest, distance(king, square))
            if position.by_color[color] & bit(square):
                total += self._tally.weigh(color, MATERIAL + PAWN, 1)
                total += self._tally.weigh(color, SQUARES + (square ^ view), 1)
                total += self._pawn(position, color, square)
        return total + self._tally.weigh(color, KING_TO_PAWNS + closest, 1) + self._shelter(position, color)

    def _pawn(self, position: Position, color: int, square: int) -> int:
        tally = self._tally
        own = position.pieces(color, PAWN)
        enemy = position.pieces(color ^ 1, PAWN)
        rank = relative_rank(color, square)
        file = file_squares(square)
        ahead = ranks_ahead(color, square)
        stop = square + pawn_step(color)
        neighbors = own & beside(file)
        phalanx = own & beside(bit(square))
        supporters = own & pawn_attacks(color ^ 1, bit(square))
        sentries = enemy & ahead & beside(file)
        opposed = enemy & ahead & file != 0
        doubled = own & ahead & file != 0

        total = tally.weigh(color, SUPPORTED + rank, supporters.bit_count())
        if phalanx:
            total += tally.weigh(color, PHALANX + rank, 1)
        if doubled:
            total += tally.weigh(color, DOUBLED + (neighbors == 0), 1)
        if not neighbors:
            total += tally.weigh(color, ISOLATED + 4 * opposed + from_edge(square & 7), 1)
        elif not neighbors & ~ahead and enemy & (pawn_attacks(color, bit(stop)) | bit(stop)):
            total += tally.weigh(color, BACKWARD + opposed, 1)
        if opposed or doubled:
            return total
        if not sentries:
            self.passed |= bit(square)
            total += tally.weigh(color, PASSED + 8 * (phalanx | supporters != 0) + rank, 1)
            total += tally.weigh(color, PASSED_OWN_KING + rank * 8 + distance(position.king(color), stop), 1)
            enemy_distance = distance(position.king(color ^ 1), stop)
            total += tally.weigh(color, PASSED_ENEMY_KING + rank * 8 + enemy_distance, 1)
        elif (neighbors & ~ahead).bit_count() >= sentries.bit_count():
            total += tally.weigh(color, CANDIDATE + rank, 1)
        return total

    def _shelter(self, position: Position, color: int) -> int:
        king = position.king(color)
        not_behind = ~ranks_ahead(color ^ 1, king)
        middle = max(1, min(6, king & 7))
        total = 0
        for file in range(middle - 1, middle + 2):
            own = position.pieces(color, PAWN) & not_behind & FILE_A << file
            enemy = position.pieces(color ^ 1, PAWN) & not_behind & FILE_A << file
            own_rank = relative_rank(color, nearest(color, own)) if own else 0
            enemy_rank = relative_rank(color, nearest(color, enemy)) if enemy else 0
            blocked = forward(color, own) & enemy != 0
            row = from_edge(file) * 8
            total += self._tally.weigh(color, SHELTER + 32 * (file == king & 7) + row + own_rank, 1)
            total += self._tally.weigh(color, STORM + 32 * blocked + row + enemy_rank, 1)
        return total
