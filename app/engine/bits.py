"""Colours, pieces, squares and sets of squares. a1 is square 0 and h8 is 63, as in python-chess."""

from typing import Final

# These names choose the C type when compiled. A plain `int` has 32 bits.
Bitboard = int  # 64 bits, unsigned
Key = int  # 64 bits, unsigned
Count = int  # 64 bits
Short = int  # 16 bits
Bytes = bytearray  # a bare pointer into a bytearray that something else keeps alive

WHITE: Final = 0
BLACK: Final = 1

# A piece is twice its type plus its colour, and an empty square holds 0.
EMPTY: Final = 0
PAWN: Final = 1
KNIGHT: Final = 2
BISHOP: Final = 3
ROOK: Final = 4
QUEEN: Final = 5
KING: Final = 6
PIECES: Final = 14

A1: Final[Bitboard] = 1
ALL_SQUARES: Final[Bitboard] = 2**64 - 1
FILE_A: Final[Bitboard] = 0x0101010101010101
FILE_B: Final[Bitboard] = FILE_A << 1
FILE_H: Final[Bitboard] = FILE_A << 7
RANK_1: Final[Bitboard] = 0xFF
BACK_RANKS: Final[Bitboard] = RANK_1 | RANK_1 << 56
DARK_SQUARES: Final[Bitboard] = 0xAA55AA55AA55AA55

DISTANCE: Final[list[Short]] = [
    max(abs(one // 8 - other // 8), abs(one % 8 - other % 8)) for one in range(64) for other in range(64)
]


def bit(square: int) -> Bitboard:
    return A1 << square


def lowest(squares: Bitboard) -> int:
    return ((squares - 1) & ~squares).bit_count()  # compiles to one instruction


def several(squares: Bitboard) -> bool:
    return squares & (squares - 1) != 0


def distance(one: int, other: int) -> int:
    """In king moves."""
    return DISTANCE[one * 64 + other]


def from_edge(line: int) -> int:
    """How far a file or rank is from the nearer edge."""
    return min(line, 7 - line)


def relative_rank(color: int, square: int) -> int:
    return (square >> 3) ^ (7 * color)


def rank_squares(color: int, rank: int) -> Bitboard:
    """A rank, counted from 0 on that colour's own side."""
    return RANK_1 << (8 * (rank ^ (7 * color)))


def file_squares(square: int) -> Bitboard:
    return FILE_A << (square & 7)


def pawn_step(color: int) -> int:
    return 8 - 16 * color


def forward(color: int, squares: Bitboard) -> Bitboard:
    return (squares << 8) & ALL_SQUARES if color == WHITE else squares >> 8


def beside(squares: Bitboard) -> Bitboard:
    return (squares & ~FILE_H) << 1 | (squares & ~FILE_A) >> 1


def ranks_ahead(color: int, square: int) -> Bitboard:
    if color == WHITE:
        return (~RANK_1 << (square & 56)) & ALL_SQUARES
    return bit(square & 56) - 1


def nearest(color: int, squares: Bitboard) -> int:
    """The square nearest to that colour's first rank."""
    return lowest(squares) if color == WHITE else squares.bit_length() - 1
