from dataclasses import astuple

import chess
import pytest

from app.analysis import (
    analyze_activity,
    analyze_development,
    analyze_king_safety,
    analyze_material,
    analyze_pawn_structure,
    get_piece_value,
)


def played(moves):
    board = chess.Board()
    for san in moves.split():
        board.push_san(san)
    return board


def test_piece_values():
    assert [get_piece_value(kind) for kind in chess.PIECE_TYPES] == [1, 3, 3, 5, 9, 0]
    assert get_piece_value("q") == get_piece_value(chess.Piece(chess.QUEEN, chess.WHITE)) == 9


def test_material_and_the_bishop_pair():
    assert astuple(analyze_material(chess.Board())) == (39, 39, 0, True, True)
    assert astuple(analyze_material(chess.Board("1r2k3/8/8/8/8/8/8/B1B1K3 w"))) == (6, 5, 1, False, False)


def test_pawn_structure():
    structure = analyze_pawn_structure(chess.Board("4k3/7p/3p4/P3p3/P3P3/8/6P1/4K3 w"))
    assert astuple(structure.white) == (("g2", "a4", "e4", "a5"), ("a4", "a5"), (), ("a5",))
    assert astuple(structure.black) == (("h7",), (), ("d6",), ())


def test_a_pawn_is_not_backward_if_it_can_advance_or_be_supported():
    assert analyze_pawn_structure(chess.Board("4k3/8/3p4/4p3/8/4P3/8/4K3 w")).black.backward == ()
    assert analyze_pawn_structure(chess.Board("4k3/2p5/3p4/4p3/4P3/8/8/4K3 w")).black.backward == ()


def test_king_safety():
    safety = analyze_king_safety(chess.Board("r3k2r/ppp2ppp/8/8/7q/7P/PP3P2/R4RK1 w kq"))
    assert astuple(safety.white) == ("g1", True, ("f2", "h3"), ("g",), ("h4",))
    assert astuple(safety.black) == ("e8", False, ("f7",), ("d", "e"), ())


@pytest.mark.parametrize(
    ("board", "castled"),
    [
        (played("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O"), True),
        (played("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O d6 Re1 a6 Kf1"), True),
        (played("e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 d6 Re1 a6 Kf1 h6 Kg1"), False),
        (chess.Board("4k3/8/8/8/8/8/PPP5/2KR4 w"), True),
        (chess.Board("4k3/8/8/8/8/8/5PPP/6KR w"), False),
    ],
)
def test_castling_is_read_from_the_moves_or_else_from_the_position(board, castled):
    development = analyze_development(board)
    assert (development.white_castled, development.black_castled) == (castled, False)


def test_no_piece_starts_developed_in_chess960():
    assert astuple(analyze_development(chess.Board.from_chess960_pos(0))) == (0, 0, False, False)


def test_activity():
    assert astuple(analyze_activity(chess.Board()).white) == (4, 0, (), ())
    activity = analyze_activity(chess.Board("4k3/ppp2ppp/4p3/8/8/8/PPP2PPP/R3R1K1 w"))
    assert activity.open_files == ("d",)
    assert astuple(activity.white) == (11, 2, ("e",), ("e1",))
