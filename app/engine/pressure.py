"""The terms that need both sides' attack maps: threats, space, passed pawns' paths and king danger.

Each function gives a pair of values for `color`, the side that exerts the pressure.
"""

from typing import Final

from app.engine.activity import Activity, king_zone
from app.engine.attacks import KING_ATTACKS, KNIGHT_ATTACKS, bishop_attacks, pawn_attacks, rook_attacks
from app.engine.bits import (
    BISHOP,
    FILE_A,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Bitboard,
    beside,
    bit,
    distance,
    file_squares,
    forward,
    lowest,
    nearest,
    rank_squares,
    ranks_ahead,
    relative_rank,
)
from app.engine.position import Position
from app.engine.tally import Tally
from app.engine.weight_indexes import (
    CONTESTED,
    DANGER,
    DANGER_FLANK,
    DANGER_FLIGHTS,
    DANGER_NO_QUEEN,
    DANGER_OPEN_LINES,
    DANGER_SAFE_CHECK,
    DANGER_SHIELD_PAWN,
    DANGER_UNSAFE_CHECK,
    DANGER_WEAK_SQUARE,
    HANGING,
    PASSED_ESCORTED,
    PASSED_PATH,
    PASSED_ROOK_BEHIND,
    PAWN_PUSH_THREAT,
    QUEEN_HARASSED,
    SPACE,
    THREAT,
    UNSTOPPABLE,
)

_CENTER_FILES: Final[Bitboard] = FILE_A * 0b00111100


def threats(tally: Tally, position: Position, maps: Activity, color: int) -> int:
    enemy = color ^ 1
    to_move = position.turn == color
    targets = position.by_color[enemy] & ~position.by_type[KING]
    guarded = maps.attacked_by(enemy, PAWN) | maps.attacked_twice[enemy] & ~maps.attacked_twice[color]
    weak = targets & ~guarded
    loose = targets & maps.attacked[color] & ~maps.attacked[enemy]
    by_minors = maps.attacked_by(color, KNIGHT) | maps.attacked_by(color, BISHOP)
    officers = position.officers(enemy)

    term = THREAT + 24 * to_move
    total = _victims(tally, position, color, term, targets & maps.attacked_by(color, PAWN))
    total += _victims(tally, position, color, term + 6, (weak | officers) & by_minors)
    heavy_targets = weak | position.pieces(enemy, QUEEN)
    total += _victims(tally, position, color, term + 12, heavy_targets & maps.attacked_by(color, ROOK))
    total += _victims(tally, position, color, term + 18, weak & maps.attacked_by(color, KING))
    total += tally.weigh(color, HANGING + 2 * to_move, (loose & officers).bit_count())
    total += tally.weigh(color, HANGING + 2 * to_move + 1, (loose & ~officers).bit_count())

    pushes = forward(color, position.pieces(color, PAWN)) & ~position.occupied
    pushes |= forward(color, pushes & rank_squares(color, 2)) & ~position.occupied
    pushes &= ~maps.attacked_by(enemy, PAWN) & (maps.attacked[color] | ~maps.attacked[enemy])
    total += tally.weigh(color, PAWN_PUSH_THREAT, (pawn_attacks(color, pushes) & officers).bit_count())
    contested = maps.attacked[color] & maps.attacked[enemy] & ~guarded
    total += tally.weigh(color, CONTESTED, contested.bit_count())

    if position.pieces(enemy, QUEEN):
        queen = nearest(enemy, position.pieces(enemy, QUEEN))
        safe = ~guarded & ~position.pieces(color, PAWN)
        leaps = KNIGHT_ATTACKS[queen] & maps.attacked_by(color, KNIGHT) & safe
        slides = bishop_attacks(queen, position.occupied) & maps.attacked_by(color, BISHOP)
        slides |= rook_attacks(queen, position.occupied) & maps.attacked_by(color, ROOK)
        total += tally.weigh(color, QUEEN_HARASSED, leaps.bit_count())
        total += tally.weigh(
            color, QUEEN_HARASSED + 1, (slides & safe & maps.attacked_twice[color]).bit_count()
        )
    return total


def _victims(tally: Tally, position: Position, color: int, term: int, victims: Bitboard) -> int:
    total = 0
    while victims:
        total += tally.weigh(color, term + (position.squares[lowest(victims)] >> 1), 1)
        victims &= victims - 1
    return total


def space(tally: Tally, position: Position, maps: Activity, color: int) -> int:
    """Central squares behind the own pawns, which are worth more with more pieces to use them."""
    behind = forward(color ^ 1, position.pieces(color, PAWN))
    behind |= forward(color ^ 1, behind | forward(color ^ 1, behind))
    room = behind & _CENTER_FILES & ~rank_squares(color, 0) & ~maps.attacked[color ^ 1]
    return tally.weigh(color, SPACE + min(7, position.officers(color).bit_count()), room.bit_count())


def passed_pawns(tally: Tally, position: Position, maps: Activity, color: int, passed: Bitboard) -> int:
    enemy = color ^ 1
    total = 0
    unstoppable = False
    pawns = passed & position.by_color[color]
    while pawns:
        square = lowest(pawns)
        pawns &= pawns - 1
        rank = relative_rank(color, square)
        path = file_squares(square) & ranks_ahead(color, square)
        stop = forward(color, bit(square))
        if stop & position.occupied:
            freedom = 0
        elif stop & maps.attacked[enemy]:
            freedom = 1
        else:
            freedom = 2 if path & (maps.attacked[enemy] | position.by_color[enemy]) else 3
        total += tally.weigh(color, PASSED_PATH + 8 * freedom + rank, 1)
        total += tally.weigh(color, PASSED_ESCORTED + rank, stop & maps.attacked[color] != 0)
        behind = rook_attacks(square, position.occupied) & file_squares(square) & ~path
        if behind & position.by_type[ROOK]:
            total += tally.weigh(color, PASSED_ROOK_BEHIND + (behind & position.pieces(enemy, ROOK) != 0), 1)
        if not position.officers(enemy) and not path & position.occupied:
            # The rule of the square.
            chase = distance(position.king(enemy), nearest(enemy, path)) - (position.turn == enemy)
            unstoppable = unstoppable or chase > min(5, 7 - rank)
    return total + tally.weigh(color, UNSTOPPABLE, unstoppable)


def king_danger(tally: Tally, position: Position, maps: Activity, color: int) -> int:
    """The sum of the DANGER terms against the other king, before it is squared."""
    enemy = color ^ 1
    king = position.king(enemy)
    zone = king_zone(king)
    poorly_held = ~maps.attacked[enemy] | maps.attacked_by(enemy, KING) | maps.attacked_by(enemy, QUEEN)
    weak = maps.attacked[color] & ~maps.attacked_twice[enemy] & poorly_held
    safe = ~position.by_color[color] & (~maps.attacked[enemy] | weak & maps.attacked_twice[color])
    straight = rook_attacks(king, position.occupied)
    diagonal = bishop_attacks(king, position.occupied)
    by_knight = KNIGHT_ATTACKS[king] & maps.attacked_by(color, KNIGHT)
    by_bishop = diagonal & maps.attacked_by(color, BISHOP)
    by_rook = straight & maps.attacked_by(color, ROOK)
    by_queen = (straight | diagonal) & maps.attacked_by(color, QUEEN)

    total = maps.king_pressure[color] + tally.weigh(color, DANGER, 1)
    term = DANGER_SAFE_CHECK + 4 * (position.turn == color)
    total += tally.weigh(color, term, min(2, (by_knight & safe).bit_count()))
    total += tally.weigh(color, term + 1, min(2, (by_bishop & safe).bit_count()))
    total += tally.weigh(color, term + 2, min(2, (by_rook & safe).bit_count()))
    total += tally.weigh(color, term + 3, min(2, (by_queen & safe).bit_count()))
    unsafe = (by_knight | by_bishop | by_rook) & ~safe & ~position.by_color[color]
    total += tally.weigh(color, DANGER_UNSAFE_CHECK, unsafe.bit_count())
    total += tally.weigh(color, DANGER_WEAK_SQUARE, (weak & zone).bit_count())
    total += tally.weigh(color, DANGER_NO_QUEEN, position.pieces(color, QUEEN) == 0)
    total += tally.weigh(color, DANGER_SHIELD_PAWN, (zone & position.pieces(enemy, PAWN)).bit_count())
    total += tally.weigh(color, DANGER_OPEN_LINES, ((straight | diagonal) & ~position.occupied).bit_count())
    flights = KING_ATTACKS[king] & ~position.by_color[enemy] & ~maps.attacked[color]
    total += tally.weigh(color, DANGER_FLIGHTS + min(3, flights.bit_count()), 1)

    flank = zone | beside(zone)
    flank |= forward(enemy, flank | forward(enemy, flank))
    total += tally.weigh(color, DANGER_FLANK, (flank & maps.attacked[color]).bit_count())
    total += tally.weigh(color, DANGER_FLANK + 1, (flank & maps.attacked_twice[color]).bit_count())
    return total + tally.weigh(color, DANGER_FLANK + 2, (flank & maps.attacked[enemy]).bit_count())
