import chess
import numpy as np
import pytest

from app.engine.core import Evaluator
from app.engine.weights import ENDGAME_WEIGHTS, MIDDLEGAME_WEIGHTS
from tests.engine.helpers import loaded, random_positions
from tools.tuning import fit


def evaluate(board):
    return Evaluator().evaluate(loaded(board))


@pytest.mark.parametrize("seed", range(4))
def test_both_colours_are_treated_alike(seed):
    evaluator = Evaluator()
    for board in random_positions(seed, plies=200):
        plain = board.copy(stack=False)
        assert evaluator.evaluate(loaded(plain)) == evaluator.evaluate(loaded(plain.mirror()))


def test_each_piece_is_worth_more_than_the_one_before():
    scores = []
    for square in (chess.D7, chess.B8, chess.A8, chess.D8):
        board = chess.Board()
        board.remove_piece_at(square)
        scores.append(evaluate(board))
    assert scores == sorted(scores)
    assert scores[0] > evaluate(chess.Board())


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/4k3/8/8/2NN4/8/4K3 w - - 0 1",
        "7k/8/8/7P/8/8/4B3/4K3 w - - 0 1",  # the bishop does not cover h8
        "8/8/4k3/4b3/8/8/3R4/4K3 w - - 0 1",
        "8/8/4k3/8/4P3/4K3/8/8 w - - 0 1",
    ],
)
def test_extra_material_that_cannot_win_counts_for_little(fen):
    assert abs(evaluate(fen)) < 100


def test_the_tuner_models_the_evaluation_that_the_engine_computes():
    boards = [chess.Board(board.fen()) for board in random_positions(2, plies=160)]
    samples = fit.read_samples([f"{board.fen()};{evaluate(board)}" for board in boards[::4]])
    weights = np.array([MIDDLEGAME_WEIGHTS, ENDGAME_WEIGHTS], np.float32).T
    assert np.abs(fit.predict(weights, samples) - samples.scores).max() < 3
    assert fit.error(fit.fit(samples, epochs=40), samples) < fit.error(fit.starting_weights(), samples) / 2
