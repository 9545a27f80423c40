import random

import chess
import pytest

from app.openings.steps import steps, tree_key

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b KQkq - 0 1",
    "4k3/pppppppp/8/P1P1P1P1/1p1p1p1p/8/PPPPPPPP/4K3 w - - 0 1",
    "1k6/8/8/Q2Q4/8/Q2Q4/8/6K1 w - - 0 1",
]


@pytest.mark.parametrize("fen", STARTS)
@pytest.mark.parametrize("seed", range(20))
def test_it_goes_where_a_board_goes(fen, seed):
    rng, board, expected, sans = random.Random(seed), chess.Board(fen), [], []
    while len(sans) < 60 and (moves := list(board.legal_moves)):
        special = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        move = rng.choice(special if special and rng.random() < 0.5 else moves)
        expected.append((tree_key(board), move.uci()))
        sans.append(board.san_and_push(move))
    assert list(steps(chess.Board(fen), sans)) == expected
    assert list(steps(chess.Board(fen), [uci for _, uci in expected])) == expected


def moves_of(line):
    return [uci for _, uci in steps(chess.Board(), line.split())]


def test_a_pinned_twin_stays():
    assert moves_of("d4 e6 e4 d5 Nc3 Bb4 Ne2")[-1] == "g1e2"


@pytest.mark.parametrize("wrong", ["Qh5", "Nd4", "O-O", "e5", "hello"])
def test_it_ends_at_a_move_that_no_man_can_make(wrong):
    assert moves_of(f"d4 d5 {wrong} e6") == ["d2d4", "d7d5"]


def test_a_pass_changes_only_the_turn():
    board = chess.Board()
    board.push(chess.Move.null())
    assert list(steps(chess.Board(), ["0000", "e7e5"]))[1] == (tree_key(board), "e7e5")


@pytest.mark.parametrize(
    "lines",
    [("e4 e6 e5 d5", "e4 d5 e5 e6"), ("Nf3 Nf6", "Nf3 Nf6 Rg1 Rg8 Rh1 Rh8")],
    ids=["passing", "rights"],
)
def test_the_same_men_with_other_rights_are_another_position(lines):
    one, other = (list(steps(chess.Board(), [*line.split(), "a3"]))[-1] for line in lines)
    assert one != other
