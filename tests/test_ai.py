import collections
import random

import chess
import pytest

from app.ai import FULL_STRENGTH, STYLES, Style, book_move
from app.engine.budget import Budget
from app.engine.notation import from_move, to_move
from app.engine.oversight import Oversight
from app.levels import LEVELS
from app.openings.table import OpeningTable
from tests.engine.helpers import loaded, opponent
from tools.paths import DATA

WEAKEST = ["first-steps", "novice", "easy"]


def after(moves):
    board = chess.Board()
    for san in moves.split():
        board.push_san(san)
    return board


def choices(level, board, count):
    engine = opponent()
    chosen = [engine.think(board, STYLES[level], Budget(nodes=400)).finish() for _ in range(count)]
    return [to_move(candidate.move, chess960=False) for candidate in chosen]


def test_every_level_has_a_style_and_the_named_ones_have_their_depths():
    assert list(STYLES) == [level.id for level in LEVELS if not level.uses_stockfish]
    assert (STYLES["easy"].depth, STYLES["easy"].deepest) == (3, 4)
    assert (STYLES["medium"].depth, STYLES["medium"].deepest) == (5, 6)
    assert STYLES["hard"].depth >= 7 and STYLES["hard"].book_plies


def test_a_style_reaches_its_depth_however_few_its_nodes():
    thinking = opponent().think(chess.Board(), Style(3, 9, nodes=1), Budget())
    thinking.finish()
    assert thinking.depth == 3


@pytest.mark.parametrize("level", WEAKEST)
@pytest.mark.parametrize(
    ("moves", "square"),
    [
        ("e4 e5 Nf3 Qh4", chess.H4),  # a free queen
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", chess.C6),  # a recapture
        ("f3 e5 g4", chess.H4),  # mate in one
    ],
)
def test_weak_levels_do_the_obvious(level, moves, square):
    assert {move.to_square for move in choices(level, after(moves), 5)} == {square}


def test_a_weak_level_varies_its_moves_and_a_seed_repeats_them():
    moves = choices("easy", after("e4 e5"), 8)
    assert len(set(moves)) >= 3
    assert moves == choices("easy", after("e4 e5"), 8)


def test_a_complacent_level_errs_more_only_when_it_is_ahead():
    def variety(fen, complacency):
        engine, style = opponent(), Style(1, 1, vagueness=10, complacency=complacency)
        return len({engine.think(chess.Board(fen), style, Budget()).finish().move for _ in range(12)})

    level, ahead = "r2qk3/pp6/8/8/8/8/PP6/R1Q1K3 w - - 0 1", "r3k3/pp6/8/8/8/8/PP6/R1Q1K3 w - - 0 1"
    assert variety(level, 20) == variety(level, 0)
    assert variety(ahead, 20) > variety(ahead, 0) + 2


def test_deep_and_backward_moves_are_overlooked_most():
    position = loaded("4k3/8/8/8/3B4/8/8/4K3 w - - 0 1")
    oversight = Oversight()
    oversight.rate = 150

    def missed(uci, ply, last_target=-1):
        move = from_move(position, chess.Move.from_uci(uci), chess960=False)
        total = 0
        for oversight.salt in range(0, 10**9, 10**6):
            total += oversight.misses(position, move, ply, last_target)
        return total

    plain = missed("d4e5", 1)
    assert 110 < plain < 190
    assert missed("d4e5", 1, chess.E5) < plain < min(missed("d4c3", 1), missed("d4e5", 4), missed("d4h8", 1))


def test_a_side_whose_every_move_is_overlooked_is_not_taken_for_lost():
    engine = opponent()
    board = chess.Board("7k/7p/7P/8/8/8/P7/K7 w - - 0 1")
    for _ in range(10):
        assert abs(engine.think(board, Style(4, 4, oversight=1000), Budget()).finish().score) < 1000


def test_the_book_varies_favours_main_lines_and_ends():
    table, rng = OpeningTable((DATA / "openings.bin").read_bytes()), random.Random(1)
    firsts = collections.Counter(
        book_move(table, chess.Board(), FULL_STRENGTH, rng).uci() for _ in range(200)
    )
    assert len(firsts) >= 4
    assert {move for move, _ in firsts.most_common(2)} == {"e2e4", "d2d4"}
    assert book_move(table, after("a4 h5 Ra3"), FULL_STRENGTH, rng) is None
    assert book_move(table, after("e4 e5"), Style(1, 1, book_plies=2), rng) is None
