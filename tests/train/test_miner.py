import asyncio
import dataclasses
import random

import chess
import pytest

from app.motifs.material import lead
from app.train.puzzle import Puzzle
from app.uci.interface import Limit
from tests.engine.helpers import loaded
from tests.train.examples import FORK, PIN, SKEWER
from tools.engines import stockfish
from tools.puzzles.checks import mate_by_checks
from tools.puzzles.combinations import fatal_moves, without_a_piece
from tools.puzzles.difficulty import Model, feature_table
from tools.puzzles.finds import Find, append_find, read_finds
from tools.puzzles.leads import LEADS, Survey
from tools.puzzles.mistakes import detours, is_plausible
from tools.puzzles.publish import new_puzzles
from tools.puzzles.solution import GAP, find_solution


@pytest.mark.parametrize(
    ("name", "fen", "suspect", "innocent"),
    [
        ("fork", "1q2k3/8/8/3N4/8/8/4P3/4K3 b", "Qa8", "Qb1+"),
        ("pin", PIN.fen, "Qd7", "Qd6"),
        ("skewer", SKEWER.fen, "Ke5", "Kd6"),
        ("discovery", "3q2k1/6pp/8/8/8/3B4/8/3RK3 b", "Qd7", "Qe7+"),
        ("trap", "4k3/pp3ppp/1q6/8/8/P1N5/1PPQ1PPP/R4RK1 b", "Qxb2", "Qe6+"),
        ("mate", "5rk1/p4ppp/8/6NQ/8/8/8/6K1 b", "a5", "Kh8"),
        ("greed", "4k3/8/8/3p4/1n6/2P1P3/8/3RK3 w", "cxb4", "Rxd5"),
    ],
)
def test_leads(name, fen, suspect, innocent):
    board = chess.Board(fen)
    moves = {board.san(move) for move in list(LEADS[name](Survey(board, 1)))}
    assert suspect in moves and innocent not in moves
    assert board == chess.Board(fen)


def test_a_mistake_does_not_simply_drop_a_piece():
    board = chess.Board("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")
    assert [is_plausible(board, board.parse_san(san)) for san in ("Qh5", "Ba6")] == [True, False]


def test_a_detour_costs_the_solver_just_that_much():
    board = chess.Board("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3")
    positions = list(detours(board, board.parse_san("h3"), 3, random.Random(0), wanderings=5))
    assert positions
    assert all(position.is_valid() and lead(position, chess.WHITE) == -3 for position in positions)


def test_only_a_line_of_only_moves_is_a_solution():
    async def solve(*fens):
        with stockfish() as engine:
            return [await find_solution(engine, chess.Board(fen), Limit(nodes=5000), GAP) for fen in fens]

    fork, many_wins = asyncio.run(
        solve("6k1/5ppp/2N5/3q4/8/8/5PPP/6K1 w - - 0 1", "4k3/5ppp/8/3N4/8/8/5PPP/R2Q2K1 w - - 0 1")
    )
    assert [move.uci() for move in fork.moves[::2]] == ["c6e7", "e7d5"]
    assert many_wins is None


def test_a_mate_by_checks_is_counted_against_the_best_defence():
    position = loaded("4r2k/p5pp/8/6N1/8/1Q6/6PP/6K1 w - - 0 1")  # Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#
    assert [mate_by_checks(position, moves) for moves in (3, 4, 6)] == [None, 4, 4]


def test_only_moves_that_allow_a_long_mate_are_fatal():
    board = chess.Board("4r2k/p5pp/8/6N1/8/1Q6/6PP/6K1 b - - 0 1")
    fatal = {board.san(move): length for move, length in fatal_moves(board).items()}
    assert fatal["a6"] == 4
    assert not {"h6", "Re1+"} & set(fatal)


def test_only_the_attackers_pieces_are_taken_off_the_farthest_first():
    board = chess.Board("3r3k/p5pp/8/6N1/8/1Q6/6PP/R3K3 b Q - 0 1")
    gone = [chess.SquareSet(board.occupied ^ poorer.occupied).pop() for poorer in without_a_piece(board)]
    assert gone == [chess.A1, chess.G5]


def test_a_known_position_is_left_out_however_it_was_reached():
    transposed = Puzzle(
        "other", FORK.fen.replace("r3k3/7p/8", "1r2k3/8/7p"), ("b8a8", *FORK.moves[1:]), 0, ()
    )
    renumbered = dataclasses.replace(PIN, fen=PIN.fen.replace("0 1", "3 40"))
    assert list(new_puzzles([transposed, PIN, renumbered, SKEWER], [FORK])) == [PIN, SKEWER]


def test_a_run_that_was_stopped_in_mid_line_loses_only_that_line(tmp_path):
    path, find = tmp_path / "finds.jsonl", Find(FORK.fen, "h7h6 d5c7", 40, "masters", "fork", 7)
    append_find(path, find)
    path.write_text(path.read_text() + '\n{"fen": "r3')
    append_find(path, find)
    assert read_finds(path) == [find, find]


def test_a_long_sacrifice_is_rated_above_a_mate_in_one():
    fen = "r6k/p5pp/7N/8/8/1Q6/6PP/6K1 b - - 0 1"
    sacrifice = Puzzle("a", fen, ("a7a6", "b3g8", "a8g8", "h6f7"), 0, ())
    one_move = Puzzle("b", "6k1/p4ppp/8/8/8/8/8/1R4K1 b - - 0 1", ("a7a6", "b1b8"), 0, ())
    harder, easier = Model.load().ratings(feature_table([sacrifice, one_move]))
    assert harder > easier
