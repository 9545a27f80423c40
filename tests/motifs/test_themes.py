from dataclasses import astuple

import chess
import pytest

from app.analysis import line_motifs, line_themes


def line(fen, sans):
    board = chess.Board(fen)
    replay = board.copy()
    return board, [replay.push_san(san) for san in sans.split()]


@pytest.mark.parametrize(
    ("fen", "sans", "evidence"),
    [
        (
            "r3k3/7p/8/3N4/8/8/8/4K3 b",
            "h6 Nc7+ Kd7 Nxa8",
            ("fork", 1, "c7", "N", ("a8", "e8"), ("r", "k"), 3),
        ),
        (
            "4k3/7p/4n3/8/8/5P2/8/R5K1 b",
            "h6 Re1 h5 Rxe6+",
            ("pin", 1, "e1", "R", ("e6", "e8"), ("n", "k"), 3),
        ),
        (
            "4q3/7p/8/4k3/8/8/8/K6R b",
            "h6 Re1+ Kd6 Rxe8",
            ("skewer", 1, "e1", "R", ("e5", "e8"), ("k", "q"), 3),
        ),
        (
            "3q4/p5pk/8/8/8/3N4/8/K2R4 b",
            "a6 Ne5 a5 Rxd8",
            ("discoveredAttack", 1, "d1", "R", ("d8",), ("q",), 3),
        ),
        (
            "4k3/1q5p/8/8/4N3/8/8/K3R3 b",
            "h6 Nc5+ Kf8 Nxb7",
            ("discoveredAttack", 1, "e1", "R", ("e8",), ("k",), 3),
        ),
        ("4k3/7p/8/8/4N3/8/8/K3R3 b", "h6 Nf6+", ("doubleCheck", 1, "e1", "R", ("e8",), ("k",), None)),
        ("4k3/8/5n2/8/8/8/8/K2R4 b", "Nd5 Rxd5", ("hangingPiece", 1, "d1", "R", ("d5",), ("n",), 1)),
        (
            "4k3/8/8/8/8/6P1/5P1b/R4K2 b",
            "Kd7 Kg2 Bxg3 fxg3",
            ("trappedPiece", 1, "g2", "K", ("h2",), ("b",), 3),
        ),
        ("6k1/6pp/8/8/8/3B4/8/K7 b", "g5 Bxh7+ Kxh7 Kb2", ("sacrifice", 1, "h7", "B", (), (), None)),
        ("8/P6k/8/8/8/8/8/K7 b", "Kg7 a8=Q", ("promotion", 1, "a8", "Q", (), (), 1)),
    ],
)
def test_a_line_with_one_theme(fen, sans, evidence):
    assert [astuple(motif) for motif in line_motifs(*line(fen, sans))] == [evidence]


@pytest.mark.parametrize(
    ("theme", "why", "fen", "sans"),
    [
        ("fork", "on the last move", "r3k3/7p/8/3N4/8/8/8/4K3 b", "h6 Nc7+"),
        ("fork", "the knight is lost", "r2bk3/7p/8/3N4/8/8/8/4K3 b", "h6 Nc7+ Bxc7 Kf2"),
        ("fork", "a trade of rooks", "r5k1/7p/8/8/8/8/4R3/4R2K b", "h6 Re8+ Rxe8 Rxe8+"),
        ("pin", "it stops nothing", "4k3/5p1p/4n3/8/8/8/8/R5K1 b", "h6 Re1"),
        ("skewer", "the queen is not taken", "4q3/7p/8/4k3/8/8/8/K6R b", "h6 Re1+ Kd6 Rd1+"),
        ("discoveredAttack", "castling", "3k4/7p/8/8/8/8/8/R3K3 b Q", "h6 O-O-O+"),
        ("hangingPiece", "a recapture", "4k3/8/5n2/3B4/8/8/8/K2R4 b", "Nxd5 Rxd5"),
        ("hangingPiece", "a pawn", "4k3/8/3p4/8/8/8/8/K2R4 b", "d5 Rxd5"),
        ("hangingPiece", "the gain is not kept", "4k2r/8/5n2/8/8/7B/8/K2R4 b", "Nd5 Rxd5 Rxh3 Kb2"),
        ("trappedPiece", "it could have left", "4k3/8/8/8/8/8/7b/R4K2 b", "Kd7 Kg2 Kc6 Kxh2"),
        ("sacrifice", "a trade", "3rk3/7p/8/8/8/8/8/K2R4 b", "h6 Rxd8+ Kxd8 Kb2"),
    ],
)
def test_near_misses(theme, why, fen, sans):
    assert theme not in line_themes(*line(fen, sans)), why


def test_a_smothered_mate_by_double_check_and_sacrifice():
    themes = line_themes(*line("5r1k/p5pp/8/6N1/2Q5/8/8/K7 b", "a6 Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#"))
    assert themes == {"mateIn4", "smotheredMate", "doubleCheck", "sacrifice"}


@pytest.mark.parametrize(
    ("fen", "sans", "names"),
    [
        ("6k1/p4ppp/8/8/8/8/8/K2R4 b", "a6 Rd8#", {"backRankMate"}),
        ("6k1/p4ppp/8/8/8/1B6/8/K2R4 b", "a6 Rd8#", set()),  # the bishop shares the work
        ("R7/p3N1pk/6N1/5P2/8/8/8/4K3 b", "a6 Rh8#", {"anastasiaMate"}),  # also a hook
        ("8/p7/6p1/6kr/8/4KQ2/8/8 b", "a6 Qf4#", {"dovetailMate"}),
    ],
)
def test_a_mate_gets_one_name(fen, sans, names):
    assert {theme for theme in line_themes(*line(fen, sans)) if theme.endswith("Mate")} == names


def test_moves_may_be_text_and_the_first_may_be_null():
    board = chess.Board("6k1/5ppp/8/8/8/8/8/K2R4 b")
    assert line_themes(board, ["0000", "d1d8"]) == {"mateIn1", "backRankMate"}
    assert line_themes(board, []) == line_themes(board, ["h7h6"]) == set()


@pytest.mark.parametrize("moves", [["e2e5"], ["e2e4", "0000"], ["nonsense"]])
def test_an_illegal_line_is_refused(moves):
    with pytest.raises(ValueError, match=r"illegal|null|uci"):
        line_themes(chess.Board(), moves)
