import itertools

import chess
import pytest

from app.ai import FULL_STRENGTH
from app.engine.budget import Budget, clock_budget
from app.engine.core import INFINITE, MATE, Search
from app.engine.notation import from_move, moves_to_mate, set_up, to_move
from app.engine.table import EXACT, NO_BOUND, Entry, Table
from tests.engine.helpers import TANGLED, best, opponent


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1),
        ("7k/8/5K2/8/8/8/8/R7 w - - 0 1", 2),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1", 2),  # smothered, by a queen sacrifice
        ("7k/8/6K1/8/8/8/8/R7 b - - 0 1", -1),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", 1),  # mate on the hundredth ply stands
    ],
)
def test_mate_distances(fen, moves):
    assert moves_to_mate(best(fen, 7)[1]) == moves


def test_a_careful_search_finds_the_way_out_for_a_threatened_man():
    search = Search(1)
    search.take_care()
    set_up(search.position, chess.Board("3k4/2Rn4/1P1p3p/8/4bP2/8/1P6/6K1 w - - 3 45"))
    search.prepare()
    search.start(
        from_move(search.position, chess.Move.from_uci("b2b3"), chess960=False), 3, -INFINITE, INFINITE
    )
    assert search.run(10_000)
    assert -300 < search.score() < 0  # as at depth 10


def test_the_fifty_move_rule_draws():
    assert best("7k/8/5K2/8/8/8/8/R7 w - - 99 90", 4)[1] == 0


def test_a_lost_side_takes_a_threefold_repetition():
    board = chess.Board("1q4k1/8/8/8/8/8/8/6KN w - - 0 1")
    for san in ["Nf2", "Kh8", "Nh1", "Kg8", "Nf2", "Kh8", "Nh1", "Kg8"]:
        board.push_san(san)
    assert best(board, 3) == ("h1f2", 0)
    assert best(board.fen(), 3)[1] < -300


def test_an_underpromotion_avoids_stalemate():
    assert best("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", 6) == ("c7c8r", MATE - 3)


def test_a_mate_by_zugzwang_is_not_pruned_away():
    assert best("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 9) == ("a1a6", MATE - 3)


def test_chess960_castling_is_found_and_written_as_king_takes_rook():
    board = chess.Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", chess960=True)
    assert best(board, 3) == ("b1a1", MATE - 1)


def test_several_lines_are_distinct_legal_and_in_order():
    board = chess.Board("4k3/8/8/1q1r1n2/2P1P3/8/8/6K1 w - - 0 1")
    thinking = opponent().think(board, FULL_STRENGTH, Budget(3), lines=4)
    thinking.finish()
    lines = thinking.best_lines
    assert len({line.move for line in lines}) == 4
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    assert to_move(lines[0].move, chess960=False).uci() == "c4b5"
    for line in lines:
        board.variation_san(to_move(move, chess960=False) for move in line.line)


def test_how_the_work_is_sliced_changes_nothing():
    outcomes = []
    for tick in (0.0, 1.0):
        thinking = opponent(now=itertools.count(step=tick).__next__).think(
            chess.Board(TANGLED), FULL_STRENGTH, Budget(nodes=1200)
        )
        slices = sum(1 for _ in thinking.slices())
        outcomes.append((slices, thinking.nodes, thinking.candidates))
    assert outcomes[0][0] < 20 and outcomes[1][0] > 500
    assert outcomes[0][1:] == outcomes[1][1:]


def test_a_slow_machine_keeps_to_the_time():
    engine = opponent(now=lambda: engine.wake().position.nodes / 1000)
    thinking = engine.think(chess.Board(), FULL_STRENGTH, Budget(seconds=0.3))
    assert thinking.finish().depth >= 1
    assert 0.3 <= thinking.seconds < 0.32


@pytest.mark.parametrize("left", [0, 0.01, 0.5, 10, 600])
@pytest.mark.parametrize("increment", [0, 2, 30])
@pytest.mark.parametrize("moves_to_go", [None, 0, 1, 40])
def test_a_move_never_takes_the_whole_clock(left, increment, moves_to_go):
    budget = clock_budget(left, increment, moves_to_go)
    assert 0 <= budget.share <= budget.seconds <= 0.8 * left


def test_the_table_counts_mates_from_the_node_and_tells_keys_apart():
    table, entry = Table(1), Entry()
    table.store(0x123456789ABCDEF0, 4, 9, EXACT, MATE - 7, 1234, -55)
    table.probe(0x123456789ABCDEF0, 2, entry)
    assert (entry.score, entry.depth, entry.move, entry.evaluation) == (MATE - 5, 9, 1234, -55)
    table.probe(0x123456789ABCDE00, 2, entry)
    assert entry.bound == NO_BOUND
