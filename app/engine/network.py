"""A network that scores moves by their facts, as tools/human/network.py trains it.

The weights are rows of bytes. Every layer is a sum of rows: a table adds those that the facts pick, and a
dense layer adds one for each of its inputs, times that input.
"""

from typing import Final

from app.engine.bits import Bytes
from app.engine.facts import POSITION_FACTS, POSITION_ROWS, Facts
from app.engine.movegen import MAX_MOVES

# A row is its weights, each plus 128, and then their unit: 16 bits, little-endian, in SCALE_STEPS to one.
SCALE_STEPS: Final = 2**19
_WIDEST: Final = 128


def _rectified(value: float) -> float:
    return value if value > 0.0 else 0.0


class Network:
    """It reads the first `move_facts` of each move. Its weights lie from byte `start` to byte `end`."""

    def __init__(
        self, weights: bytearray, start: int, width: int, head: int, move_facts: int, move_rows: int
    ) -> None:
        self._storage: bytearray = weights
        self._weights: Bytes = self._storage
        self._start: int = start
        self._width: int = width
        self._head: int = head
        self._move_facts: int = move_facts
        # The first row of each part. A dense layer has a row for each input, and then one for its bias.
        self._position_table: int = move_rows
        self._rating_layer: int = self._position_table + POSITION_ROWS
        self._shift_layer: int = self._rating_layer + 3
        self._gate_layer: int = self._shift_layer + width + 1
        self._rivals_layer: int = self._gate_layer + width + 1
        self._head_layer: int = self._rivals_layer + 2 * width + 1
        self._output_row: int = self._head_layer + width
        self.end: int = start + (self._output_row + 1) * (width + 2)

        self._sum: list[float] = [0.0] * _WIDEST
        self._context: list[float] = [0.0] * _WIDEST
        self._shift: list[float] = [0.0] * _WIDEST
        self._gate: list[float] = [0.0] * _WIDEST
        self._peaks: list[float] = [0.0] * _WIDEST
        self._rivals: list[float] = [0.0] * _WIDEST
        self._output: list[float] = [0.0] * _WIDEST
        self._hidden: list[float] = [0.0] * (MAX_MOVES * _WIDEST)
        self.odds: list[float] = [0.0] * MAX_MOVES

    def judge(self, facts: Facts, rating: int) -> None:
        """Find the `odds` of the facts' lines, in their order."""
        self._read_position(facts, rating)
        for index in range(facts.count):
            self._read_move(facts, index)
        self._weigh_rivals()
        total: float = 0.0
        for index in range(facts.count):
            self.odds[index] = 2.718281828459045 ** self._score(index)
            total += self.odds[index]
        for index in range(facts.count):
            self.odds[index] /= total

    def _clear(self) -> None:
        for unit in range(self._width):
            self._sum[unit] = 0.0

    def _add(self, row: int, factor: float, units: int) -> None:
        if factor == 0.0:
            return
        weights: Bytes = self._weights
        start: int = self._start + row * (self._width + 2)
        steps: int = weights[start + self._width] + 256 * weights[start + self._width + 1]
        scale: float = factor * steps / SCALE_STEPS
        for unit in range(units):
            self._sum[unit] += scale * (weights[start + unit] - 128)

    def _add_context(self, layer: int, units: int) -> None:
        for unit in range(self._width):
            self._add(layer + unit, self._context[unit], units)
        self._add(layer + self._width, 1.0, units)

    def _read_position(self, facts: Facts, rating: int) -> None:
        width = self._width
        strength: float = (max(500, min(2500, rating)) - 1500) / 500.0
        self._clear()
        for fact in range(POSITION_FACTS):
            self._add(self._position_table + facts.rows[fact], 1.0, width)
        self._add(self._rating_layer, strength, width)
        self._add(self._rating_layer + 1, strength * strength, width)
        self._add(self._rating_layer + 2, 1.0, width)
        for unit in range(width):
            self._context[unit] = _rectified(self._sum[unit])
            self._peaks[unit] = 0.0
        self._clear()
        self._add_context(self._shift_layer, width)
        for unit in range(width):
            self._shift[unit] = self._sum[unit]
        self._clear()
        self._add_context(self._gate_layer, width)
        for unit in range(width):
            self._gate[unit] = 1.0 + self._sum[unit]

    def _read_move(self, facts: Facts, index: int) -> None:
        width = self._width
        self._clear()
        for fact in range(self._move_facts):
            self._add(facts.row(facts.lines[index], fact), 1.0, width)
        for unit in range(width):
            value = _rectified(self._shift[unit] + self._sum[unit] * self._gate[unit])
            self._hidden[index * width + unit] = value
            self._peaks[unit] = value if value > self._peaks[unit] else self._peaks[unit]

    def _weigh_rivals(self) -> None:
        """What the best that any move offers, and the position, add to the judging of each."""
        self._clear()
        for unit in range(self._width):
            self._add(self._rivals_layer + unit, self._peaks[unit], self._head)
        self._add_context(self._rivals_layer + self._width, self._head)
        for unit in range(self._head):
            self._rivals[unit] = self._sum[unit]
        self._clear()
        self._add(self._output_row, 1.0, self._head)
        for unit in range(self._head):
            self._output[unit] = self._sum[unit]

    def _score(self, index: int) -> float:
        for unit in range(self._head):
            self._sum[unit] = self._rivals[unit]
        for unit in range(self._width):
            self._add(self._head_layer + unit, self._hidden[index * self._width + unit], self._head)
        score: float = 0.0
        for unit in range(self._head):
            score += self._output[unit] * _rectified(self._sum[unit])
        return score
