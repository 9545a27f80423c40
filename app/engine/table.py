"""The transposition table: what earlier searches found out about positions, in a fixed number of bytes."""

from typing import Final

from app.engine.bits import Bytes, Key
from app.engine.moves import NO_MOVE
from app.engine.scores import MATE_BOUND, NO_SCORE

NO_BOUND: Final = 0
LOWER_BOUND: Final = 1
UPPER_BOUND: Final = 2
EXACT: Final = LOWER_BOUND | UPPER_BOUND

# The offsets of an entry's fields. The last byte holds the bound in two bits and the generation above them.
_CHECK: Final = 0
_MOVE: Final = 4
_SCORE: Final = 6
_EVALUATION: Final = 8
_DEPTH: Final = 10
_FLAGS: Final = 11
_ENTRY_BYTES: Final = 12

_BUCKET_BYTES: Final = 3 * _ENTRY_BYTES
_GENERATIONS: Final = 64
_SCORE_OFFSET: Final = 32768
_CHECK_MASK: Final = 0x7FFFFFFF


class Entry:
    """A copy of what the table holds for one position."""

    def __init__(self) -> None:
        self.move: int = NO_MOVE
        self.score: int = NO_SCORE
        self.evaluation: int = NO_SCORE
        self.depth: int = 0
        self.bound: int = NO_BOUND

    def proves(self, beta: int) -> bool:
        """Whether the bound shows on which side of `beta` the true score lies."""
        return self.bound & (LOWER_BOUND if self.score >= beta else UPPER_BOUND) != 0


class Table:
    def __init__(self, megabytes: int) -> None:
        self._storage: bytearray = bytearray(megabytes << 20)
        self._bytes: Bytes = self._storage
        self._buckets: int = (megabytes << 20) // _BUCKET_BYTES
        self._generation: int = 0

    def age(self) -> None:
        """Make all that is stored so far easier to replace."""
        self._generation = (self._generation + 1) % _GENERATIONS

    def probe(self, key: Key, ply: int, entry: Entry) -> None:
        at = self._find(key)
        if not self._holds(at, key):
            entry.move = NO_MOVE
            entry.score = NO_SCORE
            entry.evaluation = NO_SCORE
            entry.depth = 0
            entry.bound = NO_BOUND
            return
        entry.move = self._read(at + _MOVE)
        entry.score = _shift_mate(self._read(at + _SCORE) - _SCORE_OFFSET, -ply)
        entry.evaluation = self._read(at + _EVALUATION) - _SCORE_OFFSET
        entry.depth = self._bytes[at + _DEPTH]
        entry.bound = self._bytes[at + _FLAGS] & EXACT

    def store(
        self, key: Key, ply: int, depth: int, bound: int, score: int, move: int, evaluation: int
    ) -> None:
        at = self._find(key)
        known = self._holds(at, key)
        if move != NO_MOVE or not known:
            self._write(at + _MOVE, move)
        if known and bound != EXACT and depth + 3 < self._worth(at):
            return
        self._write(at + _CHECK, self._check(key) & 0xFFFF)
        self._write(at + _CHECK + 2, self._check(key) >> 16)
        self._write(at + _SCORE, _shift_mate(score, ply) + _SCORE_OFFSET)
        self._write(at + _EVALUATION, evaluation + _SCORE_OFFSET)
        self._bytes[at + _DEPTH] = depth
        self._bytes[at + _FLAGS] = self._generation << 2 | bound

    def _find(self, key: Key) -> int:
        """The offset of the key's entry, or else of the one in its bucket that is least worth keeping."""
        first: int = ((key >> 32) * self._buckets >> 32) * _BUCKET_BYTES
        weakest = first
        for at in range(first, first + _BUCKET_BYTES, _ENTRY_BYTES):
            if self._holds(at, key):
                return at
            if self._worth(at) < self._worth(weakest):
                weakest = at
        return weakest

    def _check(self, key: Key) -> int:
        return key & _CHECK_MASK | 1  # never 0, which an empty entry holds

    def _holds(self, at: int, key: Key) -> bool:
        return self._read(at + _CHECK) | self._read(at + _CHECK + 2) << 16 == self._check(key)

    def _worth(self, at: int) -> int:
        if self._bytes[at + _FLAGS] & EXACT == NO_BOUND:
            return -4 * _GENERATIONS
        age = (self._generation - (self._bytes[at + _FLAGS] >> 2)) & (_GENERATIONS - 1)
        return self._bytes[at + _DEPTH] - 4 * age

    def _read(self, at: int) -> int:
        return self._bytes[at] | self._bytes[at + 1] << 8

    def _write(self, at: int, value: int) -> None:
        self._bytes[at] = value & 255
        self._bytes[at + 1] = value >> 8


def _shift_mate(score: int, plies: int) -> int:
    """The table counts a mate from its own position, and the search from the root."""
    if score >= MATE_BOUND:
        return score + plies
    return score - plies if score <= -MATE_BOUND else score
