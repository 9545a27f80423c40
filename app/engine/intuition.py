"""The network that says which moves a person would play, as tools/human/network.py trains it.

The weights are rows of bytes. Every layer is a sum of rows: a table adds those that the facts pick, and a
dense layer adds one for each of its inputs, times that input.
"""

from typing import Final

from app.engine.bits import Bytes
from app.engine.move_facts import MOVE_FACTS, MOVE_ROWS, POSITION_FACTS, POSITION_ROWS, MoveFacts
from app.engine.movegen import MAX_MOVES

NETWORK_WIDTH: Final = 96
NETWORK_HEAD: Final = 32

# A row is its weights, each plus 128, and then their unit: 16 bits, little-endian, in SCALE_STEPS to one.
SCALE_STEPS: Final = 2**19
_ROW_BYTES: Final = NETWORK_WIDTH + 2

# Where each part begins. A dense layer has a row for each input, and then one for its bias.
_POSITION_TABLE: Final = MOVE_ROWS
_RATING_LAYER: Final = _POSITION_TABLE + POSITION_ROWS
_SHIFT_LAYER: Final = _RATING_LAYER + 3
_GATE_LAYER: Final = _SHIFT_LAYER + NETWORK_WIDTH + 1
_RIVALS_LAYER: Final = _GATE_LAYER + NETWORK_WIDTH + 1
_HEAD_LAYER: Final = _RIVALS_LAYER + 2 * NETWORK_WIDTH + 1
_OUTPUT_ROW: Final = _HEAD_LAYER + NETWORK_WIDTH
NETWORK_BYTES: Final = (_OUTPUT_ROW + 1) * _ROW_BYTES


def _rectified(value: float) -> float:
    return value if value > 0.0 else 0.0


class Intuition:
    """`weights` must be NETWORK_BYTES long."""

    def __init__(self, facts: MoveFacts, weights: bytearray) -> None:
        self._facts: MoveFacts = facts
        self._storage: bytearray = weights
        self._weights: Bytes = self._storage
        self._sum: list[float] = [0.0] * NETWORK_WIDTH
        self._context: list[float] = [0.0] * NETWORK_WIDTH
        self._shift: list[float] = [0.0] * NETWORK_WIDTH
        self._gate: list[float] = [0.0] * NETWORK_WIDTH
        self._peaks: list[float] = [0.0] * NETWORK_WIDTH
        self._rivals: list[float] = [0.0] * NETWORK_HEAD
        self._output: list[float] = [0.0] * NETWORK_HEAD
        self._hidden: list[float] = [0.0] * (MAX_MOVES * NETWORK_WIDTH)

    def scores(self, count: int, rating: int) -> list[float]:
        """For the `count` moves that the facts last described. Their softmax is the odds."""
        self._read_position(rating)
        for index in range(count):
            self._read_move(index)
        self._weigh_rivals()
        return [self._score(index) for index in range(count)]

    def _clear(self) -> None:
        for unit in range(NETWORK_WIDTH):
            self._sum[unit] = 0.0

    def _add(self, row: int, factor: float, units: int) -> None:
        if factor == 0.0:
            return
        weights: Bytes = self._weights
        start: int = row * _ROW_BYTES
        steps: int = weights[start + NETWORK_WIDTH] + 256 * weights[start + NETWORK_WIDTH + 1]
        scale: float = factor * steps / SCALE_STEPS
        for unit in range(units):
            self._sum[unit] += scale * (weights[start + unit] - 128)

    def _add_context(self, layer: int, units: int) -> None:
        for unit in range(NETWORK_WIDTH):
            self._add(layer + unit, self._context[unit], units)
        self._add(layer + NETWORK_WIDTH, 1.0, units)

    def _read_position(self, rating: int) -> None:
        strength: float = (max(500, min(2500, rating)) - 1500) / 500.0
        self._clear()
        for fact in range(POSITION_FACTS):
            self._add(_POSITION_TABLE + self._facts.position_row(fact), 1.0, NETWORK_WIDTH)
        self._add(_RATING_LAYER, strength, NETWORK_WIDTH)
        self._add(_RATING_LAYER + 1, strength * strength, NETWORK_WIDTH)
        self._add(_RATING_LAYER + 2, 1.0, NETWORK_WIDTH)
        for unit in range(NETWORK_WIDTH):
            self._context[unit] = _rectified(self._sum[unit])
            self._peaks[unit] = 0.0
        self._clear()
        self._add_context(_SHIFT_LAYER, NETWORK_WIDTH)
        for unit in range(NETWORK_WIDTH):
            self._shift[unit] = self._sum[unit]
        self._clear()
        self._add_context(_GATE_LAYER, NETWORK_WIDTH)
        for unit in range(NETWORK_WIDTH):
            self._gate[unit] = 1.0 + self._sum[unit]

    def _read_move(self, index: int) -> None:
        self._clear()
        for fact in range(MOVE_FACTS):
            self._add(self._facts.move_row(index, fact), 1.0, NETWORK_WIDTH)
        for unit in range(NETWORK_WIDTH):
            value = _rectified(self._shift[unit] + self._sum[unit] * self._gate[unit])
            self._hidden[index * NETWORK_WIDTH + unit] = value
            self._peaks[unit] = value if value > self._peaks[unit] else self._peaks[unit]

    def _weigh_rivals(self) -> None:
        """What the best that any move offers, and the position, add to the judging of each."""
        self._clear()
        for unit in range(NETWORK_WIDTH):
            self._add(_RIVALS_LAYER + unit, self._peaks[unit], NETWORK_HEAD)
        self._add_context(_RIVALS_LAYER + NETWORK_WIDTH, NETWORK_HEAD)
        for unit in range(NETWORK_HEAD):
            self._rivals[unit] = self._sum[unit]
        self._clear()
        self._add(_OUTPUT_ROW, 1.0, NETWORK_HEAD)
        for unit in range(NETWORK_HEAD):
            self._output[unit] = self._sum[unit]

    def _score(self, index: int) -> float:
        for unit in range(NETWORK_HEAD):
            self._sum[unit] = self._rivals[unit]
        for unit in range(NETWORK_WIDTH):
            self._add(_HEAD_LAYER + unit, self._hidden[index * NETWORK_WIDTH + unit], NETWORK_HEAD)
        score: float = 0.0
        for unit in range(NETWORK_HEAD):
            score += self._output[unit] * _rectified(self._sum[unit])
        return score
