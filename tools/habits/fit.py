"""Fit the norms of the habits to public games, and write app/coach/fitted_norms.py."""

import argparse
from collections.abc import Iterable, Iterator

import chess
import numpy as np
from numpy.typing import NDArray

from app.coach.course import annotated_course, counted_course
from app.coach.examination import examine
from app.coach.findings import Findings
from app.coach.habit import Habit
from app.coach.norms import setting_of
from app.game.game import Game
from tools.habits.reference import add_arguments, reference_games
from tools.paths import APP

Array = NDArray[np.float64]
_RIDGE = 2.0  # keeps the slopes of a rare habit modest
_ROUNDS = 25
_HEAD = '''"""Written by `python3 run.py tool habits.fit`, from {games:,} games of database.lichess.org (CC0).

By habit, and by whether a game is evaluated: the variance of the cost over its mean, then the weights of
`Setting.terms` for the cost and for the likelihood.
"""

NORMS: dict[tuple[str, bool], tuple[float, tuple[float, ...], tuple[float, ...]]] = {{
'''


def both_ways(game: Game) -> Iterator[Findings]:
    """Each side, as it is with its evaluations and as it would be without them."""
    for course in filter(None, (annotated_course(game), counted_course(game))):
        yield from filter(None, (examine(game, color, None, course) for color in chess.COLORS))


def poisson_weights(terms: Array, values: Array) -> Array:
    """By Newton's method, the weights for which `exp(terms @ weights)` is the mean of `values`."""
    weights, penalty = np.zeros(terms.shape[1]), np.diag([0] + [_RIDGE] * (terms.shape[1] - 1))
    weights[0] = np.log(values.mean())
    for _ in range(_ROUNDS):
        means = np.exp(terms @ weights)
        slope = terms.T @ (values - means) - penalty @ weights
        weights += np.linalg.solve((terms.T * means) @ terms + penalty, slope)
    return weights


def fitted_row(habit: Habit, sides: list[Findings]) -> tuple[object, ...]:
    terms = np.array([setting_of(side, 1500).terms for side in sides])
    costs = np.array([side.cost(habit) for side in sides])
    models = poisson_weights(terms, costs), poisson_weights(terms, np.sign(costs))
    means = np.exp(terms @ models[0])
    dispersion = float(((costs - means) ** 2).sum() / means.sum())
    return round(dispersion, 3), *(tuple(model.round(3).tolist()) for model in models)


def write_norms(games: Iterable[Game]) -> None:
    examined = [list(both_ways(game)) for game in games]
    text = _HEAD.format(games=len(examined))
    for habit in Habit:
        for is_evaluated in (True, False):
            sides = [
                side
                for game in examined
                for side in game
                if side.is_evaluated == is_evaluated and habit in side.occasions and side.rating
            ]
            if sides:
                text += f'    ("{habit}", {is_evaluated}): {fitted_row(habit, sides)},\n'
    (APP / "coach" / "fitted_norms.py").write_text(text + "}\n", encoding="utf-8")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool habits.fit", description=__doc__)
    add_arguments(parser)
    write_norms(reference_games(parser.parse_args(arguments), held_out=False))
