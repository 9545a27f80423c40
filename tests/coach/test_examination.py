"""What is found in one game."""

import json

import chess
import pytest
from chess.engine import Cp, Mate

from app.coach.course import annotated_course, counted_course
from app.coach.examination import examine
from app.coach.findings import Findings
from app.coach.habit import Habit
from app.game.result import Reason, Result
from app.pgn import read_pgn
from app.pgn.convert import from_pgn
from tests.coach import examples
from tests.coach.examples import game_of, habits_in
from tools.samples import random_game


def found(moves, result="0-1", **details):
    return examine(game_of(moves, result, **details), chess.WHITE, None)


@pytest.mark.parametrize("evaluated", [True, False])
@pytest.mark.parametrize(
    ("moves", "habit", "moment"),
    [
        (examples.HANGS_BISHOP, "hanging", (3, "bishop")),
        (examples.IGNORES_ATTACK, "threats", (7, "bishop")),
        (examples.ALLOWS_MATE, "king-safety", (3, "")),
    ],
)
def test_an_error_has_one_cause_with_evaluations_or_without(moves, habit, moment, evaluated):
    habits = habits_in(found(moves, evaluated=evaluated))
    assert habits.pop(habit) == moment
    assert set(habits) == {"opening"}


def test_a_piece_that_is_not_taken_is_a_missed_tactic_which_only_evaluations_show():
    assert habits_in(found(examples.MISSES_PIECE)) == {"missed-tactics": (7, "hangingPiece")}
    assert Habit.MISSED_TACTICS not in found(examples.MISSES_PIECE, evaluated=False).occasions


def test_a_trade_loses_no_material():
    assert found("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 d4 exd4 Qxd4 Qxd4 Nxd4", evaluated=False).moments == ()


def test_a_won_position_is_an_occasion_and_slips_only_if_the_game_is_not_won():
    assert habits_in(found(examples.LETS_WIN_SLIP))["conversion"] == (15, "")
    won = found(examples.LETS_WIN_SLIP, "1-0")
    assert Habit.CONVERSION in won.occasions and not won.cost(Habit.CONVERSION)
    assert Habit.CONVERSION not in found(examples.SOUND).occasions


def test_the_clock_tells_haste_from_time_trouble():
    def blamed(seconds, **tags):
        return set(habits_in(found(examples.IGNORES_ATTACK, seconds=seconds, **tags))) & {"haste", "clock"}

    assert blamed({}) == set()
    assert blamed({4: 1}) == {"haste"}
    assert blamed({3: 260, 4: 1, 5: 1}) == {"clock"}
    assert blamed({4: 1}, TimeControl="120+0") == set()  # bullet


def test_a_loss_on_time_costs_what_the_position_was_worth():
    assert found(examples.SOUND, seconds={}, Termination="Time forfeit").cost(Habit.CLOCK) == 0.5


def test_evaluations_in_variations_and_tags_are_passed_over():
    text = """[Event "a (b) { c"]\n\n1. e4 { [%eval 0.3] (see e5) } (1. d4 { [%eval 9] } d5) 1... e5 $1
    { [%eval -.5,20] } 2. Qh5 { [%eval #-3] } *"""
    course = annotated_course(from_pgn(read_pgn(text).games[0], 0))
    assert course.scores == [Cp(0), Cp(30), Cp(-50), Mate(-3)]


def test_chess_com_ratings_are_raised_to_the_scale_of_the_norms():
    assert found(examples.SOUND, Site="Chess.com", WhiteElo=1000).rating == 1400


def test_unfinished_games_and_set_positions_say_nothing():
    assert found(examples.SOUND, "*") is None
    assert found("Kd1 Kd8", FEN="4k3/p7/8/8/8/8/P7/4K3 w - - 0 1", SetUp=1) is None


@pytest.mark.parametrize("seed", range(6))
def test_any_game_gives_moments_of_its_own_side_that_survive_storage(seed):
    game = random_game(2 + 37 * seed, seed)
    game.result = Result(seed % 2 == 0, Reason.RESIGNATION)
    assert len(counted_course(game).scores) == len(game.plies) + 1
    for color in chess.COLORS:
        findings = examine(game, color, None)
        assert all(moment.ply % 2 == color and 0 < moment.loss <= 100 for moment in findings.moments)
        assert Findings.from_json(json.loads(json.dumps(findings.to_json()))) == findings
