"""From many games to habits, in the coach, on the Progress screen and on the command line."""

import json
import random
from dataclasses import replace

import chess
import pytest

from app.coach import notebook
from app.coach.diagnosis import Diagnosis, Line, Played
from app.coach.findings import Findings, Moment
from app.coach.habit import Habit
from app.coach.norms import norm_of, setting_of
from app.coach.trend import Span, trend_of
from app.controllers.progress import ProgressController
from app.wording import habits as words
from tests.coach import examples
from tests.coach.examples import NAME, bring, career
from tests.tab import Tab, wait
from tools.commands import report

CLEAN = Findings(chess.WHITE, 0.5, 1500, 1500, 600, True, 80, "", tuple(Habit), ())


def showing(*habits, **changes):
    return replace(CLEAN, moments=tuple(Moment(habit, 9, 50) for habit in habits), **changes)


def diagnosis_of(games):
    return Diagnosis([Played(str(age), 1000 - age, game) for age, game in enumerate(games)], 1500)


@pytest.mark.parametrize("habit", Habit)
def test_each_habit_is_told_in_whole_sentences_once_there_are_enough_games(habit):
    assert diagnosis_of([showing(habit, habit)] * 9).habits == []
    (told,) = diagnosis_of([showing(habit, habit)] * 30).habits
    assert told.habit is habit and " 30" in told.sentence and "{" not in told.sentence
    assert words.habit_advice(habit) and words.strength_sentence(told.figures).endswith(".")


def test_the_three_dearest_come_first_and_a_strength_is_none_of_them():
    games = [
        showing(*[Habit.HANGING, Habit.THREATS, Habit.CLOCK, Habit.KING_SAFETY][: 4 - age // 16])
        for age in range(60)
    ]
    diagnosis = diagnosis_of(games)
    assert [each.habit for each in diagnosis.habits] == [Habit.HANGING, Habit.THREATS, Habit.CLOCK]
    assert diagnosis.strength.cases == []


def test_the_same_errors_are_a_habit_only_for_the_stronger_player():
    def habits(rating):
        games = [showing(Habit.HANGING), showing()] * 20
        return diagnosis_of([replace(game, rating=rating, opponent_rating=rating) for game in games]).habits

    assert habits(900) == [] and habits(2000)[0].habit is Habit.HANGING


def test_players_who_err_as_the_norms_say_are_seldom_told_of_a_habit():
    rng, norms = random.Random(0), {habit: norm_of(habit, setting_of(CLEAN, 1500)) for habit in Habit}

    def game():
        return showing(*(habit for habit, norm in norms.items() if rng.random() < 2 * norm.cost))

    assert sum(bool(diagnosis_of([game() for _ in range(40)]).habits) for _ in range(100)) <= 20


def test_an_opening_is_blamed_only_if_the_others_go_better():
    french, other = replace(CLEAN, opening="French Defense", score=0), replace(CLEAN, opening="Slav Defense")
    (told,) = diagnosis_of([french] * 12 + [other] * 20).habits
    assert told.line == Line("French Defense", chess.WHITE)
    assert "as White: you score 0% in 12 games" in told.sentence
    assert diagnosis_of([french] * 12 + [replace(other, score=0)] * 20).habits == []


def test_a_trend_parts_at_the_day_on_which_training_began():
    measure = diagnosis_of([showing()] * 8 + [showing(Habit.HANGING)] * 22).measures[Habit.HANGING]
    trend = trend_of(measure, 1000 - 7.5)
    assert (trend.earlier, trend.later, trend.change, trend.is_trained) == (
        Span(22, 22),
        Span(0, 8),
        -1,
        True,
    )
    assert not trend_of(measure, 1000).is_trained  # too few games since


async def test_progress_follows_the_name_the_filters_and_deletions_and_examines_a_game_once(monkeypatch):
    tab = Tab()
    progress = ProgressController(tab, tab.enter())
    await bring(tab, career())
    await wait()
    assert progress.diagnosis.habits[0].sentence.startswith(
        "You leave pieces hanging: it happened in 16 of 24"
    )
    for name, value, games in (("period", "30", 15), ("speed", "blitz", 15), ("color", "black", 0)):
        progress.select(name, value)
        await wait()
        assert len(progress.diagnosis.games) == games
    progress.select("color", "white")
    await tab.library.delete(next(iter(await tab.library.index())).id)
    await wait()

    monkeypatch.setattr(notebook, "examine", None)
    tab = tab.reloaded()
    progress = ProgressController(tab, tab.enter())
    await wait()
    assert len(progress.diagnosis.games) == 14
    tab.library.identity.answer_names({NAME: False})
    await wait()
    assert progress.diagnosis.games == []


async def test_a_review_sharpens_the_report():
    tab = Tab()
    await bring(tab, [examples.pgn_of("e4 e5 Bc4 Nc6 Qh5 Nf6 d3 Nxh5", evaluated=False)])
    progress = ProgressController(tab, tab.enter(), starts_reviews=True)
    await wait(0.01)
    assert not progress.diagnosis.games[0].findings.is_evaluated
    await wait()
    assert progress.diagnosis.measures[Habit.MISSED_TACTICS].details == {"mateIn1": 1}


def test_the_command_gives_json_or_sentences_and_names_the_players_of_a_file(tmp_path, capfd):
    file = tmp_path / "games.pgn"
    file.write_text("\n".join(career(count=12)))
    assert report.main([str(file), "--player", NAME.upper(), "--json"]) == 0
    told = json.loads(capfd.readouterr().out)
    assert told["games"] == 12 and told["habits"][0]["id"] == "hanging"
    assert report.main([str(file), "--player", NAME]) == 0
    assert f"1. {told['habits'][0]['text']}" in capfd.readouterr().out
    assert report.main([str(file), "--player", "Nobody"]) == 1
    assert NAME in capfd.readouterr().err


def test_today_names_no_focus_while_progress_has_too_few_games():
    assert diagnosis_of([showing(Habit.OPENING)] * 9).focus is None
    assert diagnosis_of([showing(Habit.OPENING)] + [CLEAN] * 9).focus.habit is Habit.OPENING
