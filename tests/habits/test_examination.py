"""What a skim by the real Stockfish finds in one game."""

import functools
import json

import chess
import pytest

from app.game.result import Reason, Result
from app.habits.findings import Findings
from app.review.habits import Habit
from tests.habits import examples
from tests.habits.examples import game_of
from tools.examining import examine_all
from tools.samples import random_game

GAMBIT = "e4 e5 d4 exd4 c3 dxc3 Bc4 cxb2 Bxb2 Nf6"
STAYS_HANGING = "e4 e5 Nf3 Nc6 Bb5 a6 d3 h6 h3 d6 a3 axb5"


def randomly(seed):
    game = random_game(2 + 37 * seed, seed)
    game.result = Result(seed % 2 == 0, Reason.RESIGNATION)
    return game


def bare(moves, result="0-1", **details):
    return game_of(moves, result, evaluated=False, **details)


GAMES = {
    "hanging": bare(examples.HANGS_BISHOP),
    "hanging, with scores": game_of(examples.HANGS_BISHOP),
    "threat": bare(examples.IGNORES_ATTACK),
    "threat of checkmate": bare(examples.IGNORES_MATE),
    "mate": bare(examples.ALLOWS_MATE),
    "missed": bare(examples.MISSES_PIECE),
    "gambit": bare(GAMBIT),
    "stays hanging": bare(STAYS_HANGING),
    "won": bare("e4 e5 Nf3 Qh4 Nxh4 d6 Qg4 Bxg4"),
    "calm": bare(examples.IGNORES_ATTACK, seconds={}),
    "hasty": bare(examples.IGNORES_ATTACK, seconds={4: 1}),
    "short of time": bare(examples.IGNORES_ATTACK, seconds={3: 260, 4: 1, 5: 1}),
    "bullet": bare(examples.IGNORES_ATTACK, seconds={4: 1}, TimeControl="120+0"),
    "flag": bare(examples.SOUND, seconds={}, Termination="Time forfeit"),
    "flag when lost": bare("e4 e5 Qh5 Nc6 Qxe5+ Nxe5", Termination="Time forfeit"),
    "unfinished": bare(examples.SOUND, "*"),
    "set position": bare("Kd1 Kd8", FEN="4k3/p7/8/8/8/8/P7/4K3 w - - 0 1", SetUp=1),
    **{f"random {seed}": randomly(seed) for seed in range(4)},
}


@functools.cache
def examined():
    return dict(zip(GAMES, examine_all(list(GAMES.values())), strict=True))


def moments(name):
    return {each.ply: each for each in examined()[name][chess.WHITE].moments}


@pytest.mark.parametrize(
    ("name", "ply", "habit", "detail"),
    [
        ("hanging", 3, Habit.HANGING, "bishop"),
        ("hanging, with scores", 3, Habit.HANGING, "bishop"),
        ("threat", 7, Habit.THREATS, "standing"),
        ("threat of checkmate", 7, Habit.THREATS, "standing"),
        ("mate", 3, Habit.KING_SAFETY, ""),
        ("missed", 7, Habit.MISSED_TACTICS, "hangingPiece"),
    ],
)
def test_an_error_has_one_cause(name, ply, habit, detail):
    assert (moments(name)[ply].habit, moments(name)[ply].detail) == (habit, detail)


def test_a_gambit_is_no_lost_material():
    assert all(each.habit is Habit.OPENING for each in moments("gambit").values())


def test_an_oversight_that_lasts_counts_once():
    assert list(moments("stays hanging")) == [7]


def test_circumstances_stand_beside_the_cause():
    found = {name: moments(name)[7] for name in ("calm", "hasty", "short of time", "bullet")}
    assert {each.habit for each in found.values()} == {Habit.THREATS}
    assert [set(each.circumstances) - {Habit.OPENING} for each in found.values()] == [
        set(),
        {Habit.HASTE},
        {Habit.CLOCK},
        set(),
    ]
    assert Habit.CONVERSION in moments("won")[7].circumstances


def test_a_loss_on_time_costs_what_the_position_was_worth():
    (flag,) = moments("flag").values()
    assert flag.habit is Habit.CLOCK and 45 < flag.loss < 60
    assert Habit.CLOCK not in {each.habit for each in moments("flag when lost").values()}


def test_unfinished_games_and_set_positions_say_nothing():
    assert examined()["unfinished"] is examined()["set position"] is None


@pytest.mark.parametrize("seed", range(4))
def test_any_game_costs_a_side_one_point_at_most_and_its_findings_survive_storage(seed):
    for color, findings in enumerate(examined()[f"random {seed}"]):
        assert all(moment.ply % 2 == color and 0 < moment.loss <= 100 for moment in findings.moments)
        assert sum(map(findings.points, findings.moments)) <= 1 + 1e-9
        assert Findings.from_json(json.loads(json.dumps(findings))) == findings
