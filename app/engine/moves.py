"""A move in 15 bits: origin, target and kind. Castling is the king taking its own rook."""

from typing import Final

NO_MOVE: Final = 0

# Kinds 2 to 5 promote to the piece type of that number.
ORDINARY: Final = 0
CASTLING: Final = 6
EN_PASSANT: Final = 7


def pack_move(origin: int, target: int, kind: int) -> int:
    return origin | target << 6 | kind << 12


def origin_of(move: int) -> int:
    return move & 63


def target_of(move: int) -> int:
    return move >> 6 & 63


def kind_of(move: int) -> int:
    return move >> 12


def promotion_of(move: int) -> int:
    """The new piece's type, or 0."""
    return kind_of(move) if kind_of(move) < CASTLING else 0


def castled_king(move: int) -> int:
    return (origin_of(move) & 56) + (6 if target_of(move) > origin_of(move) else 2)


def castled_rook(move: int) -> int:
    return (origin_of(move) & 56) + (5 if target_of(move) > origin_of(move) else 3)
