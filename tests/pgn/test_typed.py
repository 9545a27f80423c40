import random

import chess
import pytest

from app.pgn import read_pgn
from app.pgn.typed import read_typed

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
        ("bc", "b3c4"),
        ("bxc", "b3c4"),
        ("bc4", "b3c4"),
        ("baD", "b7a8q"),
        ("Ch4", "f3h4"),
        ("Sh4", "f3h4"),
        ("Lc4:", "e2c4"),
        ("1. Nh4!?", "f3h4"),
        ("f3 h4", "f3h4"),
        ("N h4", "f3h4"),
    ],
)
def test_typed_moves(typed, uci):
    assert [move.uci() for move in read_typed(OPEN, typed).moves] == [uci]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Nd2", "could be Nbd2 or Nfd2"),
        ("Qd4", "no white queen"),
        ("b2d3", "illegal"),
        ("cd", "no pawn on the c-file"),
        ("hello", "not a move"),
        ("--", "not a move"),
        ("12.", "not a move"),
        ("b8", "whether the pawn becomes"),
        ("e4 " * 2000, "too long"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_typed_move_names_the_cause(typed, cause):
    read = read_typed(OPEN, typed)
    assert not read.moves and cause in read.problem and read.rest(typed, 0) == typed


def test_a_short_capture_that_two_pawns_can_make_is_not_guessed():
    assert "cxd4 or cxd6" in read_typed(chess.Board("4k3/8/3p4/2P5/3p4/2P5/8/4K3 w - - 0 1"), "cd").problem


def test_reading_stops_at_the_first_fault_and_leaves_the_rest():
    read = read_typed(chess.Board(), text := "1.e4 e5 2.Sf3 Sc6 3.Lb6 a6")
    assert len(read.moves) == 4 and read.rest(text, 4) == "Lb6 a6" and "bishop" in read.problem


def test_earlier_moves_tell_a_king_from_a_rook():
    assert read_typed(OPEN, "Rf1").moves[0].uci() == read_typed(OPEN, "Rf1", ["Nf3"]).moves[0].uci() == "h1f1"
    assert read_typed(OPEN, "Rf1", ["Cf3", "Fe2"]).moves[0].uci() == "e1f1"
    assert not read_typed(OPEN, "Rc1", ["Cf3", "Fe2"]).moves


@pytest.mark.parametrize("letters", ["KQRBN", "KDTLS", "RDTFC", "RDTAC"])
@pytest.mark.parametrize("seed", range(5))
def test_a_score_sheet_is_read_alike_when_typed_and_in_a_file(letters, seed):
    rng, board, words = random.Random(seed), chess.Board(), []
    while board.ply() < 80 and (moves := list(board.legal_moves)):
        san = board.san(move := rng.choice(moves)).rstrip("+#")
        twins = [each for each in moves if board.san(each)[:3] == san[:3]]
        short = (
            san[0] + san[2] if san[0].islower() and len(san) == 4 == 3 + len(twins) and "x" in san else san
        )
        words.append(short.translate(str.maketrans("KQRBNO", f"{letters}0")))
        board.push(move)
    text = " ".join(words)
    assert list(read_typed(chess.Board(), text).moves) == board.move_stack
    assert list(read_pgn(f'[Event "x"]\n\n{text} *').games[0].mainline_moves()) == board.move_stack
