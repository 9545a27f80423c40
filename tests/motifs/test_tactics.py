"""Each detector, on a position that has the motif and on near misses."""

from dataclasses import astuple

import chess
import pytest

from app.analysis import analyze_tactics


def found(fen, field):
    return [astuple(entry) for entry in getattr(analyze_tactics(chess.Board(fen)), field)]


@pytest.mark.parametrize(
    ("why", "fen", "forkers"),
    [
        ("only the queen could take the guarded knight", "r2qk3/2N5/8/8/8/8/8/2R3K1 b", ["c7"]),
        ("a bishop trades itself for the guarded knight", "r2bk3/2N5/8/8/8/8/8/2R3K1 b", []),
        ("the pawn that could take is pinned", "8/6k1/3q2p1/5N2/8/8/8/6RK b", ["f5"]),
        ("the same pawn, free", "8/6k1/3q2p1/5N2/8/8/8/7K b", []),
        ("en passant takes the forker", "7k/8/8/2r1r3/2pP4/4P3/8/7K b - d3", []),
        ("the chance of en passant has gone", "7k/8/8/2r1r3/2pP4/4P3/8/7K b - -", ["d4"]),
        ("in double check nothing can take the knight", "r2bk3/2N5/8/8/8/8/8/4R1K1 b", ["c7"]),
        ("a guarded knight is not worth a queen", "6k1/1p6/2n5/8/2Q5/8/8/6K1 b", []),
    ],
)
def test_forks(why, fen, forkers):
    assert [fork[0] for fork in found(fen, "forks")] == forkers, why


def test_a_pinned_attacker_hangs_nothing():
    assert [piece[0] for piece in found("4r1k1/8/3n4/8/2B5/8/8/3R3K w", "hanging")] == ["c4", "d6"]
    assert [piece[0] for piece in found("3k4/8/3n4/8/2B5/8/8/3R3K w", "hanging")] == ["d6"]


def test_a_defended_piece_is_threatened_by_a_cheaper_one_or_by_numbers():
    assert found("3rk3/8/8/3q4/4P3/5P2/8/4K3 b", "threatened_pieces") == [("d5", "q", "e4", 8, "black")]
    assert found("3rk3/8/8/3n4/8/8/3R4/3RK3 b", "threatened_pieces") == [("d5", "n", "d2", 3, "black")]
    assert found("3rk3/8/8/3n4/8/8/3R4/4K3 b", "threatened_pieces") == []


@pytest.mark.parametrize(
    ("why", "fen", "trapped"),
    [
        ("the rook is shut in its corner", "rn2k3/p7/8/3B4/8/8/8/2R1K3 b", ["a8"]),
        ("a guarded pawn can block the attack", "rn2k3/p1p5/8/3B4/8/8/8/4K3 b", []),
        ("the attacker can be taken", "rn1rk3/p7/8/3B4/8/8/8/2R1K3 b", []),
        ("found while the other side is in check", "k3r3/8/8/8/8/6P1/4KPRb/R7 w", ["h2"]),
        ("a pin is not a trap", "k3r3/8/8/8/4N3/8/8/4K3 w", []),
        ("a piece forked with check has squares", "r3k3/2N5/8/8/8/8/8/6K1 b", []),
    ],
)
def test_trapped_pieces(why, fen, trapped):
    assert [piece[0] for piece in found(fen, "trapped_pieces")] == trapped, why


def test_pins():
    assert found("4k3/8/2n5/1B6/8/8/8/4K3 b", "pins") == [("c6", "b5", "e8", True, "black")]
    assert found("3r3k/8/8/3n4/8/8/8/3QK3 b", "pins") == [("d5", "d1", "d8", False, "black")]
    assert found("3rk3/8/8/3n4/8/8/8/3QK3 b", "pins") == []  # the queen would not take a guarded rook
    assert found("4k3/3p4/2n5/1B6/8/8/8/4K3 b", "pins") == []


def test_skewers():
    assert found("4q3/8/8/4k3/8/8/8/K3R3 b", "skewers") == [("e1", "e5", "e8", "white")]
    assert found("4n3/7r/6b1/4k3/8/8/8/K3R3 b", "skewers") == []  # the knight behind is guarded
    assert found("4q3/8/8/4k3/7b/8/8/K3R3 b", "skewers") == []  # the rook is simply taken


def test_discovered_attacks():
    assert found("4k3/8/8/8/4N3/8/8/K3R3 w", "discovered_attacks") == [("e1", "e4", "e8", "k", True, "white")]
    assert found("k3q3/8/8/8/4N3/8/8/K3R3 b", "discovered_attacks") == [
        ("e1", "e4", "e8", "q", False, "white")
    ]
    assert found("4k3/8/8/8/4P3/8/8/K3R3 w", "discovered_attacks") == []  # the pawn cannot leave the file
    assert found("3kn3/8/8/8/4N3/8/8/K3R3 w", "discovered_attacks") == []  # a guarded knight is no prize


def test_x_rays():
    assert ("e8", "e7", "e4", True, "white") in found("4R3/k3r3/8/8/4N3/8/8/K7 w", "x_rays")
    assert found("4R3/k3n3/8/8/4N3/8/8/K7 w", "x_rays") == []
    assert ("d1", "d5", "d8", False, "white") in found("3rk3/8/8/3n4/8/8/8/3QK3 b", "x_rays")


def test_overloaded_pieces():
    assert found("7k/3q4/2n1n3/1B3B2/8/8/8/K7 w", "overloaded_pieces") == []  # she recaptures and guards on
    assert found("7k/3r2n1/8/3n4/8/1B6/8/K5R1 w", "overloaded_pieces") == []  # the king helps with g7
    assert found("k7/3r2n1/8/3n4/8/1B6/8/K5R1 w", "overloaded_pieces") == [("d7", "r", ("d5", "g7"), "black")]


def test_removable_defenders():
    assert found("7k/6p1/5n2/3b2B1/8/8/8/K2R4 w", "removable_defenders") == [("f6", "n", "d5", "g5", "black")]
    assert found("7k/6p1/4pn2/3b2B1/8/8/8/K2R4 w", "removable_defenders") == []
    assert found("7k/6p1/5n2/3b2Q1/8/8/8/K2R4 w", "removable_defenders") == []


def test_double_check():
    assert found("4k3/8/3N4/8/8/8/8/K3R3 b", "double_checks") == [(("e1", "d6"), "e8", "white")]
    assert found("4k3/8/3N4/8/8/8/8/K7 b", "double_checks") == []


@pytest.mark.parametrize(
    ("fen", "mates"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", ["Ra8#"]),
        ("6k1/5ppp/8/8/8/8/8/R3K3 b", ["Ra8#"]),
        ("6k1/5pp1/7p/8/8/8/8/R3K3 w", []),
        ("6k1/P4ppp/8/8/8/8/8/4K3 w", ["a8=Q#", "a8=R#"]),
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K", ["O-O#", "Rf1#"]),
        ("4rkr1/4p1p1/8/8/8/5K2/8/5R2 w", ["Ke2#", "Ke3#", "Ke4#", "Kg2#", "Kg3#", "Kg4#"]),
        ("6k1/5ppp/8/8/7b/8/8/R3K3 w", []),  # the check comes first
    ],
)
def test_mates_in_one(fen, mates):
    assert sorted(threat[2] for threat in found(fen, "mate_threats")) == mates


@pytest.mark.parametrize(
    ("pattern", "fen"),
    [
        ("back_rank", "3R2k1/8/6K1/8/8/8/8/8 b"),
        ("smothered", "7k/5N1p/8/8/8/8/8/K5R1 b"),
        ("arabian", "7k/7R/8/6N1/8/1B6/8/4K3 b"),
        ("hook", "4R3/4kp2/5N2/8/8/8/8/3RKR2 b"),
        ("anastasia", "8/5K1k/8/7R/8/8/8/8 b"),
        ("dovetail", "8/8/6p1/6k1/5Q2/4K3/8/7R b"),
        ("boden", "2k5/3n4/B7/8/5B1B/8/8/4K3 b"),
        ("double_bishop", "7k/5K1p/8/4B3/8/8/8/8 b"),
    ],
)
def test_a_mate_that_lacks_one_part_of_a_pattern(pattern, fen):
    assert chess.Board(fen).is_checkmate()
    assert pattern not in [mate[0] for mate in found(fen, "mate_patterns")]
