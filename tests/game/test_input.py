import random

import chess
import pytest
from chess.engine import Cp, Mate, PovScore

from app.core.scores import final_score, format_score, win_percent
from app.game.move_input import moves_from, premove_targets, resolve_premove

OPEN = chess.Board("r3k2r/1P6/8/8/2p5/1P3N2/4B3/RN2K2R w KQkq - 0 1")


def test_the_king_castles_by_either_square():
    targets = moves_from(OPEN, chess.E1)
    assert targets[chess.G1] == targets[chess.H1] == [chess.Move.from_uci("e1g1")]


@pytest.mark.parametrize("seed", range(4))
def test_every_move_could_have_been_premoved(seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else OPEN.copy()
    while board.ply() < 60 and not board.is_game_over():
        before = board.copy(stack=False)
        board.push(rng.choice(list(board.legal_moves)))
        for move in board.legal_moves:
            assert move.to_square in premove_targets(before, move.from_square)
            if move.promotion in (None, chess.QUEEN):
                assert resolve_premove(board, chess.Move(move.from_square, move.to_square)) == move


def test_scores_read_from_whites_side():
    scores = [Cp(134), Cp(-40), Cp(3), Cp(1520), Mate(3), Mate(-2)]
    assert [format_score(PovScore(score, chess.WHITE)) for score in scores] == [
        "+1.3",
        "−0.4",
        "0.0",
        "+15",
        "M3",
        "−M2",
    ]
    assert format_score(final_score(chess.Board("3R2k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"))) == "1-0"
    assert win_percent(Cp(100)) == pytest.approx(59.10, abs=0.01)
