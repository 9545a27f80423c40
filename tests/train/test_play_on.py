"""The miner of the model's mistakes, step by step."""

import asyncio
import random

import chess
import pytest

from app.engine.notation import from_move, to_move
from app.train.puzzle import Puzzle
from tests.train.test_ideas import FORK, moves_of
from tools.engines import stockfish
from tools.puzzles import harvest
from tools.puzzles.drafts import Draft
from tools.puzzles.lines import held, trimmed
from tools.puzzles.only_moves import Terms, only_moves
from tools.puzzles.proof import prove
from tools.puzzles.scout import Scout, bar_below
from tools.puzzles.starts import starts_in

WINNING_FORK = FORK.replace("8/8/5PPP", "8/PP5P/5PP1")
BACK_RANK = "r5k1/5ppp/8/8/8/8/Q4PPP/6K1 b"


def test_a_draft_ends_where_its_point_is_made():
    line = moves_of(FORK, "a6 Ne7+ Kf8 Nxd5")
    assert trimmed(chess.Board(FORK), moves_of(FORK, "a6 Ne7+ Kf8 Nxd5 a5")) == line
    assert trimmed(chess.Board(FORK), moves_of(FORK, "a6 Ne7+ Kf8 Ng6+")) == []


def test_a_defence_ends_with_its_last_calm_move():
    line = moves_of(BACK_RANK, "Re8 h3 h6 Qxf7+")
    assert held(chess.Board(BACK_RANK), line) == line[:2]
    assert held(chess.Board(BACK_RANK), moves_of(BACK_RANK, "Re8 Qxf7+")) == []


def test_a_bar_lies_so_many_points_of_winning_chance_lower():
    assert (bar_below(0, 0), bar_below(0, 25), bar_below(298, 25)) == (0, -298, 0)


@pytest.mark.parametrize(("mistake", "answer"), [("a6", ["c6e7"]), ("Qxc6", [])])
def test_our_engine_finds_the_one_winning_answer(mistake, answer):
    scout = Scout()
    scout.load(chess.Board(WINNING_FORK))
    move = from_move(scout.position, *moves_of(WINNING_FORK, mistake), chess960=False)
    line = only_moves(scout, move, Terms(False, 26, 3, 5, 5), plies=1)
    assert [to_move(each, chess960=False).uci() for each in line[1:]] == answer
    assert scout.board() == chess.Board(WINNING_FORK)


def test_the_judge_passes_only_the_one_winning_line():
    async def proofs(*lines):
        drafts = [Draft(chess.Board(WINNING_FORK), moves_of(WINNING_FORK, line)) for line in lines]
        with stockfish() as engine:
            return [await prove(engine, draft, is_scarce=True) for draft in drafts]

    right, wrong = asyncio.run(proofs("a6 Ne7+ Kf8 Nxd5", "a6 Nb4 a5 Nxd5"))
    assert len(right.solution.moves) == 4 and right.solution.narrowest_gap > 39
    assert wrong == (None, False)


def test_a_game_without_an_ending_gives_no_start_for_one():
    game = "e4 e5 Qh5 Nc6 Qxe5+ Nxe5 d4 Ng6 Nf3 d5 Nc3 dxe4 Nxe4 Bf5 Bd3 Qe7 O-O O-O-O Re1 Qd7 c3 Nf6 a3 a6"
    assert starts_in(game, {"pawnEndgame"}, random.Random(0))[0] == []


def test_a_start_is_uneven_and_known_as_played():
    game = "e4 e5 Nf3 Nc6 Nxe5 Nxe5 d4 Ng6 Nc3 d5 exd5 Nf6 Bc4 Nxd5 Nxd5 c6 Nf6+ Qxf6 O-O Be7 c3 O-O a3 a6 a4"
    starts, played = starts_in(game + " Zz9", {"hard"}, random.Random(0))
    assert starts and all(start.occupied in played and start.occupied.bit_count() < 28 for start in starts)


def test_miners_that_share_a_file_count_each_others_finds(tmp_path, monkeypatch):
    (tmp_path / "set.csv").write_text("PuzzleId,FEN,Moves,Rating,Themes\n", encoding="utf-8")
    monkeypatch.setattr(harvest, "PUZZLES", tmp_path / "set.csv")
    one, other = (harvest.Harvest(tmp_path / "finds") for _ in range(2))
    puzzle = Puzzle("kz-a", FORK, ("a7a6", "c6e7", "g8f8", "e7d5"), 1500, ("fork",))
    assert other.needs(puzzle) == {"any", "hard"}
    one.add(puzzle, 50, game=7)
    other.catch_up()
    other.catch_up()
    assert (other.counts, other.games, other.needs(puzzle)) == ({"any": 1, "hard": 1}, {7}, set())
