import collections
import itertools
import random
import statistics

import chess
import pytest

from app.ai import FULL_STRENGTH, STYLES, Style, book_move, style_for
from app.engine.budget import Budget
from app.engine.notation import to_move
from app.levels import LEVELS
from app.openings.table import OpeningTable
from tests.engine.helpers import opponent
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
    assert STYLES["hard"].depth >= 7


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


def test_a_flaw_is_noticed_by_the_careful_and_missed_by_the_blind():
    board = after("e4 e5 Qh5 Nc6 Bc4")  # beginners like to attack the queen, and are mated

    def falls(blindness):
        engine, style = opponent(), Style(2, 2, imitates=700, blindness=blindness)
        moves = [board.parse_san("Nf6"), board.parse_san("Qe7")]
        chosen = (engine.think(board, style, Budget(), root_moves=moves).finish() for _ in range(6))
        return sum(to_move(candidate.move, chess960=False) == moves[0] for candidate in chosen)

    assert falls(0.01) == 0 < falls(1000)


def test_a_rating_has_its_levels_style_or_one_between_its_neighbours():
    assert style_for(1350) == STYLES["casual"]
    assert (style_for(0), style_for(9000)) == (STYLES["first-steps"], FULL_STRENGTH)
    styles = [style_for(rating) for rating in range(600, 2201, 10)]
    for weaker, stronger in itertools.pairwise(styles):
        assert weaker.blindness > stronger.blindness
        assert weaker.imitates < stronger.imitates and weaker.depth <= stronger.depth


def test_the_amateurs_games_bring_their_traps():
    board, engine = after("d4 e5 dxe5 Nc6 Nf3"), opponent()
    usual = OpeningTable((DATA / "amateur-openings.bin").read_bytes()).continuations(board)
    style = Style(1, 1, imitates=1200, focus=1, blindness=1000)
    moves = [engine.think(board, style, Budget(), usual=usual).finish().move for _ in range(12)]
    assert board.san(to_move(statistics.mode(moves), chess960=False)) == "Qe7"


def test_the_book_varies_favours_main_lines_and_ends():
    table, rng = OpeningTable((DATA / "openings.bin").read_bytes()), random.Random(1)
    firsts = collections.Counter(
        book_move(table, chess.Board(), FULL_STRENGTH, rng).uci() for _ in range(200)
    )
    assert len(firsts) >= 4
    assert {move for move, _ in firsts.most_common(2)} == {"e2e4", "d2d4"}
    assert book_move(table, after("a4 h5 Ra3"), FULL_STRENGTH, rng) is None
    assert book_move(table, after("e4 e5"), Style(1, 1, book_plies=2), rng) is None
