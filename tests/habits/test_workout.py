"""Planning a workout and going through it."""

import functools
from collections import Counter
from dataclasses import replace

import chess
import pytest

from app.controllers.train.today import begin_workout, make_planner
from app.controllers.train.workout import WorkoutController
from app.habits.planning import MINUTES
from app.habits.workout import Diary, Item, Kind, Mark, day_at
from app.library.ratings import set_starting_rating
from app.review.habits import Habit
from app.train.history import History
from app.train.puzzle import read_puzzles
from app.train.repeats import Card, Repeats
from tests.habits import examples
from tests.habits.examples import bring, career, pgn_of
from tests.tab import Tab, play, wait
from tests.train.examples import FORK, PIN
from tools.paths import DATA

DAY = 86_400


@functools.cache
def shipped():
    return read_puzzles((DATA / "puzzles.csv").read_text())[::10]


async def planner_of(tab, focus=None):
    return replace(await make_planner(tab, focus), puzzles=shipped())


async def running(tab, *items, focus=None):
    if items:
        begin_workout(await make_planner(tab, focus), focus, list(items))
    run = WorkoutController(tab, tab.enter(), focus, Diary(tab.profile).current(focus, tab.now()))
    await wait(5)
    return run


async def solve(run):
    while not run.attempt.is_finished:
        move = run.attempt.exercise.solution(run.attempt.played)[0]
        play(run.board, run.board.position.san(move))
        await wait(2)


def puzzle(example):
    return Item(Kind.PUZZLE, example.id)


@pytest.mark.parametrize("minutes", MINUTES)
async def test_a_backlog_takes_half_of_the_exercises_at_most(minutes):
    tab = Tab()
    Repeats(tab.profile).add(Card(replace(FORK, id=f"failed{number}")) for number in range(100))
    items = (await planner_of(tab)).daily(minutes)
    kinds = Counter(item.kind for item in items)
    assert (
        0 < kinds[Kind.DRILL] <= kinds[Kind.PUZZLE]
        and minutes <= len(set(items)) == len(items) < 1.5 * minutes
    )


async def test_the_plan_follows_the_top_leak_and_ends_on_a_game_that_slipped_and_a_lesson():
    tab = Tab()
    await bring(tab, [pgn_of(examples.LETS_WIN_SLIP), *career(examples.IGNORES_MATE, 13)[1:]])
    *exercises, finish, lesson = (await planner_of(tab)).daily(10)
    assert (finish.kind, finish.ply, lesson) == (Kind.FINISH, 15, Item(Kind.LESSON, "threats"))
    assert {item.kind for item in exercises} == {Kind.THREAT, Kind.PUZZLE}


async def test_a_lesson_for_beginners_is_not_planned_for_a_strong_player():
    tab = Tab()
    set_starting_rating(tab.profile, 1800)
    await bring(tab, career(examples.IGNORES_MATE, 12))
    assert Kind.LESSON not in {item.kind for item in (await planner_of(tab)).daily(20)}


async def test_sound_moves_are_mixed_in_with_the_unsafe_ones():
    bold = f"{examples.QUIET} Bg5 a5"
    tab = Tab()
    await bring(tab, [pgn_of(bold if age % 2 else examples.ALLOWS_MATE, number=age) for age in range(12)])
    practice = (await planner_of(tab)).practice(Habit.KING_SAFETY)
    assert Counter(item.ply for item in practice if item.kind is Kind.SAFETY) == {3: 4, 27: 2}


async def about(moves, kind, ply):
    tab = Tab()
    await bring(tab, [pgn_of(moves)])
    (game,) = await tab.library.index()
    await wait()
    run = await running(tab, Item(kind, game.id, ply))
    await wait()
    return tab, run


async def test_a_threat_is_shown_by_playing_it_for_the_opponent():
    _, run = await about(examples.IGNORES_MATE, Kind.THREAT, 7)
    assert run.danger.standing(run.attempt.feedback)[0] == "After Qh4, what is the threat?"
    assert run.board.bottom is chess.WHITE
    play(run.board, "Qxf2#")
    await wait()
    assert (
        run.workout.marks == (Mark.SOLVED,) and run.points[0].text == "Bxf2# is checkmate."
    )  # either mate will do


async def test_a_safe_move_is_answered_by_saying_so():
    _, run = await about(examples.SOUND, Kind.SAFETY, 1)
    run.deny_danger()
    await wait()
    assert run.workout.marks == (Mark.SOLVED,) and run.points[0].text == "No reply to d4 wins anything."


@pytest.mark.parametrize(("kind", "returns_as"), [(Kind.SAFETY, Kind.SAFETY), (Kind.POSITION, Kind.DRILL)])
async def test_a_position_that_was_failed_comes_back_the_next_day(kind, returns_as):
    tab, run = await about(examples.ALLOWS_MATE, kind, 3)
    run.attempt.give_up()
    await wait(DAY)
    assert (await planner_of(tab)).daily(5)[0].kind is returns_as


async def test_a_workout_survives_a_reload_counts_each_try_once_and_marks_the_day():
    tab = Tab()
    run = await running(tab, puzzle(FORK), Item(Kind.DRILL, "deleted"), puzzle(PIN))
    await solve(run)
    tab = tab.reloaded()
    run = await running(tab)
    assert (run.number, len(run.workout.items), run.item) == (2, 2, puzzle(PIN))
    endings = []
    run.ended.connect(lambda: endings.append(run.workout.tally()))
    run.next()  # too early
    run.attempt.give_up()
    await wait()
    run.next()
    run.next()
    await wait()
    assert endings == [{Kind.PUZZLE: [Mark.SOLVED, Mark.FAILED]}]
    assert set(History(tab.profile).tries) == {FORK.id, PIN.id} and [
        id for _, id in Repeats(tab.profile).queue()
    ] == [PIN.id]
    diary = Diary(tab.profile)
    assert diary.days() == {day_at(tab.now())} and diary.current(None, tab.now() + DAY) is None


async def test_two_tabs_on_one_item_mark_it_once():
    tab = Tab()
    first = await running(tab, puzzle(FORK), puzzle(PIN))
    second = await running(Tab(beside=tab))
    await solve(first)
    second.attempt.give_up()
    await wait()
    second.next()
    await wait(5)
    assert (second.workout.marks, second.item) == ((Mark.SOLVED,), puzzle(PIN))


async def test_an_own_position_takes_any_sound_move_and_starts_the_habits_trend():
    tab = Tab()
    await bring(tab, [pgn_of(examples.ALLOWS_MATE)])
    (game,) = await tab.library.index()
    sound, blunder = Item(Kind.POSITION, game.id, 1), Item(Kind.POSITION, game.id, 3)
    run = await running(tab, sound, blunder, focus=Habit.KING_SAFETY)
    assert (run.workout.items, run.mistake) == ((blunder,), "2. g4")
    play(run.board, "e4")
    await wait()
    assert run.workout.marks == (Mark.SOLVED,) and "Qh4#" in run.points[0].text
    assert run.points[1].title == "King safety"
    assert Diary(tab.profile).trained_since(Habit.KING_SAFETY) and Diary(tab.profile).has_met(blunder)


async def test_an_own_mistake_is_told_in_the_chosen_notation():
    tab = Tab(notation="words")
    await bring(tab, [pgn_of(examples.ALLOWS_MATE)])
    (game,) = await tab.library.index()
    run = await running(tab, Item(Kind.POSITION, game.id, 3))
    assert run.mistake == "pawn to g4 (move 2)"
    run.attempt.give_up()
    await wait()
    assert "mate with queen to h4" in run.points[0].text


async def test_a_wrong_try_at_a_puzzle_gets_the_analysts_verdict():
    run = await running(Tab(), puzzle(FORK))
    play(run.board, "Kd1")
    await wait(2)
    assert run.attempt.feedback.verdict.move == chess.Move.from_uci("e1d1")


async def test_a_slipped_game_is_played_out_once_and_counts_when_it_ends():
    tab = Tab()
    await bring(tab, [pgn_of(examples.LETS_WIN_SLIP)])
    (slipped,) = await tab.library.index()
    run = await running(tab, Item(Kind.FINISH, slipped.id, 13), Item(Kind.LESSON, "conversion"))
    game = await run.game_to_finish()
    assert game.board.fen() == (await tab.library.load(slipped.id)).position(12).fen() and game.black.level
    assert await (await running(tab)).game_to_finish() is game
    game.resign(chess.BLACK, tab.now())
    tab.library.save(game)
    run = await running(tab)
    run.skip()
    assert run.workout.marks == (Mark.SOLVED, Mark.SKIPPED)
