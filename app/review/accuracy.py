"""Accuracy, by the method that Lichess publishes."""

import math
from collections.abc import Sequence


def move_accuracy(points_lost: float) -> float:
    return max(0.0, min(100.0, 103.1668 * math.exp(-0.04354 * points_lost) - 3.1669 + 1))


def move_weights(chances: Sequence[float]) -> list[float]:
    """How sharp the game was at each move, from the win% of every position, the first included."""
    plies = len(chances) - 1
    width = max(2, min(8, plies // 10))
    # Each window ends on the position that the move made; the first moves share the first window.
    starts = (max(0, index + 2 - width) for index in range(plies))
    return [max(0.5, min(12.0, _deviation(chances[start : start + width]))) for start in starts]


def game_accuracy(accuracies: Sequence[float], weights: Sequence[float]) -> float:
    """The weighted mean stresses the sharp moments, and the harmonic mean the worst moves."""
    weighted = sum(value * weight for value, weight in zip(accuracies, weights, strict=True)) / sum(weights)
    harmonic = len(accuracies) / sum(1 / max(1.0, value) for value in accuracies)
    return (weighted + harmonic) / 2


def _deviation(values: Sequence[float]) -> float:
    # `statistics` would bring `decimal` and `fractions` into the page.
    mean = sum(values) / len(values)
    return math.sqrt(sum((value - mean) ** 2 for value in values) / len(values))
