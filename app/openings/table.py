"""What was played in a position. The masters' table also serves the engine's book and the review.

The file is searched as it lies, so loading it costs nothing:

    MAGIC
    4 bytes      the number of positions
    index        for each position, sorted: 6 bytes of its Polyglot hash, 3 bytes of offset into the entries
    entries      for each move, most played first: `Move.pack()`, then White's wins, the draws and Black's
                 wins as base-128 varints

Fixed-width numbers are big-endian. A position's entries end where the next one's begin.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import chess
import chess.polyglot

MAGIC = b"KBZOPEN1"
_HEADER_SIZE = len(MAGIC) + 4
_KEY_SIZE = 6
_OFFSET_SIZE = 3
_ROW_SIZE = _KEY_SIZE + _OFFSET_SIZE


@dataclass(frozen=True)
class Continuation:
    """A move, the number of games that went on with it, and how many White won, drew and Black won."""

    move: chess.Move
    games: int
    white: int
    draws: int
    black: int


def position_key(board: chess.Board) -> bytes:
    """The same for every move order that reaches the position."""
    return chess.polyglot.zobrist_hash(board).to_bytes(8, "big")[:_KEY_SIZE]


class OpeningTable:
    """Raises `ValueError` for data that is not an opening table."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._count = int.from_bytes(data[len(MAGIC) : _HEADER_SIZE], "big")
        self._entries = _HEADER_SIZE + self._count * _ROW_SIZE
        if not data.startswith(MAGIC):
            raise ValueError("This is not an opening table.")
        if len(data) < self._entries or (self._count and self._start(self._count - 1) >= len(data)):
            raise ValueError("The opening table is cut off.")

    def __len__(self) -> int:
        """The number of positions."""
        return self._count

    def continuations(self, board: chess.Board) -> list[Continuation]:
        """Legal moves only, most played first. Empty once the game has left the table."""
        key = position_key(board)
        row = bisect_left(range(self._count), key, key=self._key)
        if row == self._count or self._key(row) != key:
            return []
        entries = _read_entries(self._data[self._start(row) : self._start(row + 1)])
        # Two positions can share a shortened hash, though hardly a legal move as well.
        return [entry for entry in entries if board.is_legal(entry.move)]

    def _key(self, row: int) -> bytes:
        at = _HEADER_SIZE + row * _ROW_SIZE
        return self._data[at : at + _KEY_SIZE]

    def _start(self, row: int) -> int:
        if row == self._count:
            return len(self._data)
        at = _HEADER_SIZE + row * _ROW_SIZE + _KEY_SIZE
        return self._entries + int.from_bytes(self._data[at : at + _OFFSET_SIZE], "big")


def most_played_first(continuations: Iterable[Continuation]) -> list[Continuation]:
    return sorted(continuations, key=lambda entry: (-entry.games, entry.move.uci()))


def pack_table(positions: Mapping[bytes, Iterable[Continuation]]) -> bytes:
    """The file for these continuations, given by `position_key`."""
    index, entries = bytearray(), bytearray()
    for key in sorted(positions):
        index += key + len(entries).to_bytes(_OFFSET_SIZE, "big")
        for entry in most_played_first(positions[key]):
            entries += entry.move.pack()
            for count in (entry.white, entry.draws, entry.black):
                entries.extend(_varint(count))
    return MAGIC + len(positions).to_bytes(4, "big") + index + entries


def _varint(number: int) -> Iterator[int]:
    while number >= 0x80:
        yield number & 0x7F | 0x80
        number >>= 7
    yield number


def _read_varint(stream: Iterator[int]) -> int:
    number = 0
    for place, byte in enumerate(stream):
        number |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            break
    return number


def _read_entries(data: bytes) -> Iterator[Continuation]:
    stream = iter(data)
    for first in stream:
        move = chess.Move.from_packed(bytes((first, next(stream, 0))))
        white, draws, black = _read_varint(stream), _read_varint(stream), _read_varint(stream)
        yield Continuation(move, white + draws + black, white, draws, black)
