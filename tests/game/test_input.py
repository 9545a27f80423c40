import random

import chess
import pytest
from chess.engine import Cp, Mate, PovScore

from app.core.scores import final_score, format_score, win_percent
from app.game.move_input import moves_from, parse_typed_move, premove_targets, resolve_premove

OPEN = chess.Board("r3k2r/1P6/8/8/2p5/1P3N2/4B3/RN2K2R w KQkq - 0 1")


@pytest.mark.parametrize(
    ("typed", "uci"),
    [
        ("Nh4", "f3h4"),
        ("nh4", "f3h4"),
        ("F3H4", "f3h4"),
        ("f3-h4", "f3h4"),
        ("0-0", "e1g1"),
        ("O–O", "e1g1"),
        ("♗×c4", "e2c4"),
        ("oo", "e1g1"),
        ("e1g1", "e1g1"),
        ("bxc4", "b3c4"),
        ("Bxc4", "e2c4"),
        ("bd3", "e2d3"),
        ("b8=n", "b7b8n"),
        ("b7a8q", "b7a8q"),
    ],
)
def test_typed_moves(typed, uci):
    assert parse_typed_move(OPEN, typed).uci() == uci


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Nd2", "More than one"),
        ("Qd4", "not legal"),
        ("b2d3", "not legal"),
        ("hello", "not a move"),
        ("--", "not a move"),
        ("b8", "Add the piece"),
    ],
)
def test_a_bad_typed_move_names_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_typed_move(OPEN, typed)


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
