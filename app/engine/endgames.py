"""What fitted weights cannot know: how to mate a bare king, and which advantages do not win."""

from typing import Final

from app.engine.bits import (
    BISHOP,
    DARK_SQUARES,
    FILE_A,
    FILE_H,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    bit,
    distance,
    from_edge,
    lowest,
    ranks_ahead,
    several,
)
from app.engine.exchange import EXCHANGE_VALUES
from app.engine.position import Position
from app.engine.weight_indexes import DEAD_DRAW, FULL_SCALE

_CERTAIN_WIN: Final = 2500


def _officer_material(position: Position, color: int) -> int:
    total = 0
    for piece_type in range(KNIGHT, KING):
        total += EXCHANGE_VALUES[piece_type] * position.pieces(color, piece_type).bit_count()
    return total


def hunts_bare_king(position: Position, color: int) -> bool:
    """Whether that colour faces a lone king, and has pieces that can force mate."""
    if several(position.by_color[color ^ 1]):
        return False
    if position.by_type[ROOK] | position.by_type[QUEEN]:
        return True
    bishops = position.by_type[BISHOP]
    if bishops and position.by_type[KNIGHT]:
        return True
    return bishops & DARK_SQUARES != 0 and bishops & ~DARK_SQUARES != 0


def hunt_score(position: Position, color: int) -> int:
    """Rises as the lone king is driven to a corner and the own king closes in."""
    hunter = position.king(color)
    prey = position.king(color ^ 1)
    file = prey & 7
    rank = prey >> 3
    score = _CERTAIN_WIN + _officer_material(position, color)
    score += EXCHANGE_VALUES[PAWN] * position.by_type[PAWN].bit_count()
    score -= 10 * (abs((hunter & 7) - file) + abs((hunter >> 3) - rank))
    if position.straight_sliders() or several(position.by_type[BISHOP]):
        return score - 25 * (from_edge(file) + from_edge(rank))
    # Bishop and knight mate only in a corner of the bishop's colour.
    return score + 50 * abs(7 - rank - file if position.by_type[BISHOP] & DARK_SQUARES else rank - file)


def winning_chances(position: Position, color: int) -> int:
    """How much of that colour's endgame advantage counts, out of FULL_SCALE."""
    pawns = position.pieces(color, PAWN).bit_count()
    officers = position.officers(color)
    if pawns == 0:
        material = _officer_material(position, color)
        if material < EXCHANGE_VALUES[ROOK]:
            return 0
        if officers == position.pieces(color, KNIGHT) and officers.bit_count() == 2:
            return DEAD_DRAW
        if material - _officer_material(position, color ^ 1) <= EXCHANGE_VALUES[BISHOP]:
            return 8
        return FULL_SCALE
    if not several(officers) and _king_holds_pawns(position, color):
        return DEAD_DRAW
    bishops = position.by_type[BISHOP]
    if (
        bishops.bit_count() == 2
        and (bishops & officers).bit_count() == 1
        and (bishops & DARK_SQUARES).bit_count() == 1
    ):
        alone = bishops == officers | position.officers(color ^ 1)
        return min(FULL_SCALE, (14 if alone else 34) + 4 * pawns)
    return min(FULL_SCALE, 40 + 5 * pawns) if position.officers(color ^ 1) else FULL_SCALE


def _king_holds_pawns(position: Position, color: int) -> bool:
    """Rook's pawns that no bishop can help in, or one pawn with the defending king right before it."""
    pawns = position.pieces(color, PAWN)
    officers = position.officers(color)
    defender = position.king(color ^ 1)
    pawn = lowest(pawns)
    if not pawns & ~FILE_A or not pawns & ~FILE_H:
        corner = (pawn & 7) + 56 * (color ^ 1)
        corner_shade = DARK_SQUARES if DARK_SQUARES & bit(corner) else ~DARK_SQUARES
        if not officers & (corner_shade | ~position.by_type[BISHOP]) and distance(defender, corner) <= 1:
            return True
    if several(pawns) or officers:
        return False
    ahead = ranks_ahead(color, pawn)
    in_front = defender & 7 == pawn & 7 and ahead & bit(defender) != 0 and distance(defender, pawn) <= 2
    return in_front and not ahead & position.pieces(color, KING)
