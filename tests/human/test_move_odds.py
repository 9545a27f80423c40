import asyncio
import itertools

import chess
import pytest

from app.engine.core import (
    MOVE_FACTS,
    MOVE_ROWS,
    POSITION_FACTS,
    POSITION_ROWS,
    QUICK_ROWS,
    SHORTLIST,
    Intuition,
    Position,
)
from app.engine.glance import Glance
from app.engine.notation import set_up
from app.human import move_odds
from app.human.model import WEIGHTS, Model
from tests.engine.helpers import random_positions
from tools.engines import kibitz_engine


def after(moves):
    board = chess.Board()
    for san in moves.split():
        board.push_san(san)
    return board


def some_positions():
    for seed in (0, 1):  # the second game is Chess960
        yield from (board.copy() for board in itertools.islice(random_positions(seed), 0, None, 29))


def test_each_legal_move_gets_its_share_the_likeliest_first():
    for board in some_positions():
        before, odds = board.copy(), move_odds(board, 1500)
        assert set(odds) == set(board.legal_moves)
        assert sum(odds.values()) == pytest.approx(1)
        assert list(odds.values()) == sorted(odds.values(), reverse=True)
        assert board == before and board.move_stack == before.move_stack


@pytest.mark.parametrize(
    ("moves", "obvious"),
    [("", "e4"), ("e4 e5 Nf3 Qh4", "Nxh4"), ("e4 d5 exd5", "Qxd5"), ("e4 e5 Qh5 Nc6 Bc4 Nf6", "Qxf7#")],
)
def test_the_obvious_move_is_expected(moves, obvious):
    board = after(moves)
    assert board.san(next(iter(move_odds(board, 1300)))) == obvious


def test_beginners_bring_out_the_queen_and_walk_into_mate_more_often():
    for moves, san in (("e4 e5", "Qh5"), ("e4 e5 Qh5 Nc6 Bc4", "Nf6")):
        board = after(moves)
        beginner, expert = (move_odds(board, rating)[board.parse_san(san)] for rating in (700, 2200))
        assert beginner > 2 * expert


def test_a_capture_that_was_passed_over_is_expected_less():
    new, old = after("e4 e5 a3 a6 Nf3 Qh4"), after("e4 e5 Nf3 Qh4 a3 a6")
    assert new.board_fen() == old.board_fen()
    fresh, passed_over = (move_odds(board, 900)[board.parse_san("Nxh4")] for board in (new, old))
    assert fresh > 1.3 * passed_over


@pytest.mark.parametrize(
    ("fen", "threat", "gain"),
    [
        ("r3k3/7p/8/3N4/8/8/6PP/6K1 w - - 0 1", 0, 500),
        ("r3k3/2N4p/8/8/8/8/6PP/6K1 b - - 0 1", 0, -500),
        ("6k1/5ppp/2r1r3/3P4/2P5/8/5PPP/5BK1 b - - 0 1", 400, -400),
        ("6k1/5ppp/2r5/3P4/2P5/8/5PPP/5BK1 b - - 0 1", 500, 0),
    ],
    ids=["a fork to give", "a check that forks", "a threat to two men", "a threat that is parried"],
)
def test_the_shallow_search_sees_what_is_won_by_force(fen, threat, gain):
    set_up(position := Position(), chess.Board(fen))
    assert Glance(position).gain_by_force(threat) == gain


def test_each_fact_has_rows_of_its_own_within_the_tables():
    facts, used = (intuition := Intuition(position := Position(), bytearray(WEIGHTS.read_bytes()))).facts, {}
    for board in some_positions():
        set_up(position, board)
        key = position.key
        intuition.look(0, 0, 0, board.ply(), True)
        assert facts.next_row == QUICK_ROWS
        intuition.look_again()
        assert position.key == key and max(facts.rows[:POSITION_FACTS]) < POSITION_ROWS
        for line, fact in itertools.product(facts.lines[: min(facts.count, SHORTLIST)], range(MOVE_FACTS)):
            assert used.setdefault(facts.row(line, fact), fact) == fact
    assert 0 < min(used) < max(used) < MOVE_ROWS


def test_a_pass_a_finished_game_and_any_rating_are_taken():
    passed = after("e4 e5 Qh5 --")
    assert move_odds(passed, 1500) == move_odds(chess.Board(passed.fen()), 1500)
    assert move_odds(after("f3 e5 g4 Qh4"), 1500) == {}
    assert move_odds(passed, 10**12) == move_odds(passed, 2500)


def test_an_impossible_position_and_damaged_weights_are_named():
    with pytest.raises(ValueError, match="missing king"):
        move_odds(chess.Board("8/8/8/8/8/8/8/K7 w - - 0 1"), 1500)
    with pytest.raises(ValueError, match="bytes"):
        Model(WEIGHTS.read_bytes()[:-1], Position())


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size <= 1_000_000


def test_the_shipped_build_tells_the_same_odds_over_uci():
    boards = [*some_positions(), after("e4 d5 exd5"), after("e4 e5 Qh5 -- Bc4")]

    async def ask():
        with kibitz_engine() as engine:
            return [await engine.move_odds(board, 1100) for board in boards]

    for board, odds in zip(boards, asyncio.run(ask()), strict=True):
        assert odds == pytest.approx(move_odds(board, 1100), rel=1e-3)
