"""Which squares a piece attacks.

A slider's line has six inner squares that can block it. One multiplication gathers them into six
bits, which index a small table ("kindergarten" bitboards). The build computes the tables.
"""

from collections.abc import Callable
from typing import Final

from app.engine.bits import (
    ALL_SQUARES,
    BISHOP,
    FILE_A,
    FILE_B,
    KNIGHT,
    QUEEN,
    ROOK,
    Bitboard,
    beside,
    bit,
    forward,
)

# Multiplying by this diagonal turns a2-a7 into the top six bits.
_C2_H7: Final[Bitboard] = 0x0080402010080400


def _ray(square: int, step: tuple[int, int]) -> list[int]:
    places = ((square % 8 + step[0] * length, square // 8 + step[1] * length) for length in range(1, 8))
    return [rank * 8 + file for file, rank in places if 0 <= file < 8 and 0 <= rank < 8]


def _both_rays(square: int, step: tuple[int, int]) -> list[list[int]]:
    return [_ray(square, step), _ray(square, (-step[0], -step[1]))]


def _leaps(steps: list[tuple[int, int]]) -> list[Bitboard]:
    return [
        sum(bit(ray[0]) for step in steps for ray in _both_rays(square, step) if ray) for square in range(64)
    ]


def _lines(step: tuple[int, int]) -> list[Bitboard]:
    return [sum(bit(other) for ray in _both_rays(square, step) for other in ray) for square in range(64)]


_DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
KNIGHT_ATTACKS: Final[list[Bitboard]] = _leaps([(1, 2), (2, 1), (2, -1), (1, -2)])
KING_ATTACKS: Final[list[Bitboard]] = _leaps(_DIRECTIONS)
_RISING: Final[list[Bitboard]] = _lines((1, 1))
_FALLING: Final[list[Bitboard]] = _lines((1, -1))


def _rank_index(square: int, occupied: Bitboard) -> int:
    return occupied >> ((square & 56) + 1) & 63


def _file_index(square: int, occupied: Bitboard) -> int:
    return ((occupied >> (square & 7) & FILE_A) * _C2_H7 & ALL_SQUARES) >> 58


def _rising_index(square: int, occupied: Bitboard) -> int:
    return ((occupied & _RISING[square]) * FILE_B & ALL_SQUARES) >> 58


def _falling_index(square: int, occupied: Bitboard) -> int:
    return ((occupied & _FALLING[square]) * FILE_B & ALL_SQUARES) >> 58


def _slides(step: tuple[int, int], index: Callable[[int, Bitboard], int]) -> list[Bitboard]:
    table = [0] * 4096
    for square in range(64):
        rays = _both_rays(square, step)
        blockings = [0]
        for other in rays[0] + rays[1]:
            blockings += [occupied | bit(other) for occupied in blockings]
        for occupied in blockings:
            # The slider's own square may or may not count as occupied.
            for seen in (occupied, occupied | bit(square)):
                table[square * 64 + index(square, seen)] = _reach(rays, occupied)
    return table


def _reach(rays: list[list[int]], occupied: Bitboard) -> Bitboard:
    reached = 0
    for ray in rays:
        for square in ray:
            reached |= 1 << square
            if occupied >> square & 1:
                break
    return reached


def _pairs(*, whole_line: bool) -> list[Bitboard]:
    table = [0] * 4096
    for square in range(64):
        for step in _DIRECTIONS:
            rays = _both_rays(square, step)
            line = _reach(rays, 0) | bit(square)
            for ray in rays:
                for length, other in enumerate(ray):
                    table[square * 64 + other] = line if whole_line else _reach([ray[:length]], 0)
    return table


_RANK_SLIDES: Final[list[Bitboard]] = _slides((1, 0), _rank_index)
_FILE_SLIDES: Final[list[Bitboard]] = _slides((0, 1), _file_index)
_RISING_SLIDES: Final[list[Bitboard]] = _slides((1, 1), _rising_index)
_FALLING_SLIDES: Final[list[Bitboard]] = _slides((1, -1), _falling_index)
_BETWEEN: Final[list[Bitboard]] = _pairs(whole_line=False)
_THROUGH: Final[list[Bitboard]] = _pairs(whole_line=True)


def between(one: int, other: int) -> Bitboard:
    return _BETWEEN[one * 64 + other]


def line_through(one: int, other: int) -> Bitboard:
    return _THROUGH[one * 64 + other]


def pawn_attacks(color: int, pawns: Bitboard) -> Bitboard:
    return beside(forward(color, pawns))


def bishop_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return (
        _RISING_SLIDES[square * 64 + _rising_index(square, occupied)]
        | _FALLING_SLIDES[square * 64 + _falling_index(square, occupied)]
    )


def rook_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return (
        _RANK_SLIDES[square * 64 + _rank_index(square, occupied)]
        | _FILE_SLIDES[square * 64 + _file_index(square, occupied)]
    )


def piece_attacks(piece_type: int, square: int, occupied: Bitboard) -> Bitboard:
    """For any type but the pawn."""
    if piece_type == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if piece_type == BISHOP:
        return bishop_attacks(square, occupied)
    if piece_type == ROOK:
        return rook_attacks(square, occupied)
    if piece_type == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    return KING_ATTACKS[square]
