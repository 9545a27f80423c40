import chess
import pytest

from app.motifs.line import PlayedLine
from tools.puzzles.ideas import line_ideas

FORK = "6k1/p4ppp/2N5/3q4/8/8/5PPP/6K1 b - - 0 1"


def moves_of(fen, sans):
    board = chess.Board(fen)
    return [board.push_san(san) for san in sans.split()]


@pytest.mark.parametrize(
    ("fen", "line", "ideas"),
    [
        ("3qk3/p4p2/8/8/2B5/8/8/3QK3 b", "a6 Bxf7+ Kxf7 Qxd8", {"deflection"}),
        ("4k3/8/8/3r4/8/8/3N4/2R1K3 b", "Rxd2 Rc8+ Ke7 Kxd2", {"intermezzo", "rookEndgame"}),
        ("7k/p4p1p/5PpB/8/8/8/8/2R1K3 b", "a6 Rc7 a5 Rc8#", set()),
        ("7k/p4p1p/5PpB/8/8/8/8/B3K2R b", "a6 Rf1 a5 Bg7+", {"quietMove"}),
        ("8/4k3/8/8/4K3/8/4P3/8 b", "Ke6 e3 Kd6 Kf5", {"pawnEndgame", "quietMove"}),
        ("r5k1/5ppp/8/8/8/8/Q4PPP/6K1 b", "Re8 h3", {"defensiveMove"}),
        (FORK, "a6 Ne7+ Kf8 Nxd5", set()),
    ],
)
def test_ideas(fen, line, ideas):
    assert line_ideas(PlayedLine(chess.Board(fen), moves_of(fen, line))) == ideas
