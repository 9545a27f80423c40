"""From the findings of many games to leaks, habits and trends; and the command that tells them."""

import json
import random

import chess
import pytest

from app.habits.diagnosis import Diagnosis, Played
from app.habits.findings import Findings, Moment, Slip
from app.habits.trend import Span, trend_of
from app.review.habits import Habit
from app.wording import habits as words
from tests.habits.examples import NAME, career
from tools.commands import report


def side(*habits, circumstances=()):
    return Findings(tuple(Moment(habit, 9, 30, "", circumstances) for habit in habits))


def diagnosis_of(own, theirs=None):
    pairs = zip(own, theirs or [side()] * len(own), strict=True)
    return Diagnosis(
        [Played(str(age), 1000 - age, chess.WHITE, *pair, age % 2 == 0) for age, pair in enumerate(pairs)]
    )


@pytest.mark.parametrize("habit", Habit)
def test_each_habit_is_told_in_whole_sentences_from_ten_games_on(habit):
    assert diagnosis_of([side(habit)] * 9).leaks == diagnosis_of([side(habit)] * 9).habits == []
    diagnosis = diagnosis_of([side(habit)] * 10)
    (leak,), (unusual,) = diagnosis.leaks, diagnosis.habits
    assert "10 times in 10 games." in leak.sentence and "3.0 points" in unusual.sentence
    assert (
        words.habit_advice(habit) and diagnosis_of([side()] * 10, [side(habit)] * 10).strength.habit is habit
    )


def test_the_costs_add_up_and_a_game_costs_one_point_at_most():
    wild = side(*[Habit.HANGING] * 6, *[Habit.THREATS] * 2)
    leaks = diagnosis_of([wild] * 5 + [side(Habit.THREATS)] * 5).leaks
    assert [(each.habit, len(each.cases)) for each in leaks] == [(Habit.HANGING, 30), (Habit.THREATS, 15)]
    assert [each.cost for each in leaks] == pytest.approx([3.75, 1.25 + 1.5])


def test_what_the_opponents_do_as_often_is_a_leak_and_is_not_unusual():
    games = [side(Habit.HANGING), side()] * 20
    diagnosis = diagnosis_of(games, games[::-1])
    assert diagnosis.focus.habit is Habit.HANGING and diagnosis.habits == []


def test_who_is_ahead_more_often_is_not_told_of_spoiling_more_wins():
    slip = side(Habit.HANGING, circumstances=(Habit.CONVERSION,))
    ahead = [Played(str(age), 0, chess.WHITE, slip if age % 2 else side(), side(), True) for age in range(90)]
    comparison = Diagnosis(ahead + [game.swapped for game in ahead[:10]]).comparisons[Habit.CONVERSION]
    assert comparison.own == pytest.approx(comparison.theirs) and not comparison.is_clear


def test_the_computer_is_no_peer():
    diagnosis = diagnosis_of([side(Habit.HANGING)] * 30, [None] * 30)
    assert diagnosis.leaks and not diagnosis.comparisons


def test_a_circumstance_can_be_unusual_and_is_no_second_leak():
    diagnosis = diagnosis_of(
        [side(Habit.HANGING, circumstances=(Habit.HASTE,))] * 20, [side(Habit.HANGING)] * 20
    )
    assert [each.habit for each in diagnosis.leaks] == [Habit.HANGING]
    assert [each.habit for each in diagnosis.habits] == [Habit.HASTE]
    assert diagnosis.habits[0].cases == diagnosis.focus.under(Habit.HASTE) == diagnosis.focus.cases


def test_players_who_err_as_their_opponents_do_are_seldom_told_of_a_habit():
    rng = random.Random(0)

    def games():
        return [side(*(habit for habit in Habit if rng.random() < 0.25)) for _ in range(60)]

    assert sum(bool(diagnosis_of(games(), games()).habits) for _ in range(200)) <= 20


def test_an_error_of_the_opening_recurs_once_it_is_in_two_games():
    cheap, dear, once = (Findings(slips=(Slip(5, loss, key),)) for key, loss in enumerate((6, 20, 90)))
    found = diagnosis_of([cheap, dear, cheap, once, dear, cheap]).recurrences
    assert [[game.id for game, _ in each] for each in found] == [["1", "4"], ["0", "2", "5"]]


def test_a_trend_needs_forty_games_and_parts_at_the_day_on_which_training_began():
    leak = diagnosis_of([side()] * 20 + [side(Habit.HANGING)] * 40).focus
    trend = trend_of(leak.games, leak.cases, 1000 - 19.5)
    assert (trend.earlier, trend.later, trend.change, trend.is_trained) == (
        Span(3, 40),
        Span(0, 20),
        -1,
        True,
    )
    assert not trend_of(leak.games, leak.cases, 1000).is_trained  # too few games since
    assert trend_of(leak.games[:39], leak.cases, None) is None
    level = diagnosis_of([side(), side(Habit.HANGING)] * 30).focus
    assert trend_of(level.games, level.cases, None).change == 0


def test_the_command_gives_json_or_sentences_and_names_the_players_of_a_file(tmp_path, capfd):
    file = tmp_path / "games.pgn"
    file.write_text("\n".join(career(count=12)))
    assert report.main([str(file), "--player", NAME.upper(), "--json"]) == 0
    written = capfd.readouterr()
    told = json.loads(written.out)
    assert told["games"] == 12 and told["leaks"][0]["id"] == told["habits"][0]["id"] == "hanging"
    assert "Read 12 of 12 games" in written.err
    assert report.main([str(file), "--player", NAME]) == 0
    assert told["leaks"][0]["text"] in capfd.readouterr().out
    assert report.main([str(file), "--player", "Nobody"]) == 1
    assert NAME in capfd.readouterr().err
