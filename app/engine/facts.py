"""The small facts from which the model of human play judges moves, computed alike for training and play.

Each fact picks one row in a table of learnt vectors, and row 0 says nothing. All are seen from the mover's
side of the board. Any change to a fact calls for training the model again.
"""

from typing import Final

from app.engine.bits import Bytes, Short
from app.engine.movegen import MAX_MOVES

POSITION_FACTS: Final = 43  # 32 of them for the men
POSITION_ROWS: Final = 1783
# Every move has the quick facts. The few that get a second look have them all.
QUICK_FACTS: Final = 23
QUICK_ROWS: Final = 3062
MOVE_FACTS: Final = 35
MOVE_ROWS: Final = 3977

# A scale is the upper limits of 15 classes. All but the last are in centipawns, and that in thousandths.
GAP: Final = 0
SHIFT: Final = 15
LEAD: Final = 30
SHARE: Final = 45
_SCALES: Final[list[Short]] = [
    *(0, 8, 18, 30, 45, 65, 90, 120, 160, 220, 300, 420, 600, 900, 2000),
    *(-150, -90, -60, -40, -25, -14, -5, 4, 13, 24, 38, 55, 80, 120, 180),
    *(-900, -600, -400, -250, -150, -80, -30, 30, 80, 150, 250, 400, 600, 900, 2000),
    *(3, 6, 10, 15, 22, 30, 40, 55, 75, 100, 140, 200, 300, 450, 650),
]


def class_of(value: int, scale: int) -> int:
    """One of 16."""
    step = 0
    while step < 15 and value > _SCALES[scale + step]:
        step += 1
    return step


def yes(fact: bool) -> int:
    return 1 if fact else 0


def trend(before: int, after: int) -> int:
    return 1 + yes(after > before) - yes(after < before)


class Facts:
    """The position's facts, and a line of them for each move. `lines` are those that are to be judged."""

    def __init__(self) -> None:
        self.count: int = 0
        self.lines: list[int] = [0] * MAX_MOVES
        self.rows: list[Short] = [0] * (POSITION_FACTS + MAX_MOVES * MOVE_FACTS)
        self.next_row: int = 0
        self._slot: int = 0

    def turn_to_position(self, fact: int, first_row: int) -> None:
        self._slot = fact
        self.next_row = first_row

    def turn_to(self, line: int, fact: int, first_row: int) -> None:
        self.turn_to_position(POSITION_FACTS + line * MOVE_FACTS + fact, first_row)

    def note(self, value: int, values: int) -> None:
        """The next fact, as one of so many values."""
        self.rows[self._slot] = self.next_row + value
        self._slot += 1
        self.next_row += values

    def note_by_piece(self, piece_type: int, value: int, values: int) -> None:
        self.note((piece_type - 1) * values + value, 6 * values)

    def row(self, line: int, fact: int) -> int:
        return self.rows[POSITION_FACTS + line * MOVE_FACTS + fact]

    def write(self, moves: Bytes, first_move: int, facts: int, positions: Bytes, number: int) -> None:
        """For training: copy the rows into two arrays of little-endian 16-bit numbers."""
        for index in range(self.count):
            for fact in range(facts):
                _write_row(moves, (first_move + index) * facts + fact, self.row(self.lines[index], fact))
        for fact in range(POSITION_FACTS):
            _write_row(positions, number * POSITION_FACTS + fact, self.rows[fact])


def _write_row(array: Bytes, slot: int, row: int) -> None:
    array[2 * slot] = row & 255
    array[2 * slot + 1] = row >> 8
