"""Puzzles composed for the tests."""

from app.train.puzzle import Puzzle


def puzzle(fen, moves, *themes, id="p", rating=1000):
    return Puzzle(id, fen, tuple(moves.split()), rating, themes)


TWO_MATES = puzzle("6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1", "g8h8 a1a8", "mateIn1", id="mates")
FORK = puzzle("r3k3/7p/8/3N4/8/8/4P3/4K3 b - - 0 1", "h7h6 d5c7 e8d7 c7a8", "fork", id="fork")
SKEWER = puzzle("8/8/8/q2k4/8/8/8/1K5R b - - 0 1", "d5e5 h1h5 e5d4 h5a5", "skewer", id="skewer")
PIN = puzzle("3qk3/8/8/8/P7/8/8/4KB2 b - - 0 1", "d8d7 f1b5 d7b5 a4b5", "pin", id="pin")
