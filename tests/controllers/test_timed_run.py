import dataclasses
import random

from app.controllers.train.timed_run import RunController, Stage
from app.train.history import History
from app.train.timed_run import best_score, next_in_run, note_score
from tests.tab import Tab, wait
from tests.train.examples import FORK

PUZZLES = [dataclasses.replace(FORK, id=f"p{rating}", rating=rating) for rating in range(600, 2400, 7)]


async def started(tab):
    async def shipped():
        return PUZZLES

    tab.puzzles.shipped = shipped
    run = RunController(tab, tab.enter())
    await run.start()
    return run


async def solve(run):
    await wait(1.1)
    attempt = run.attempt
    while not attempt.is_finished:
        run.board.play(attempt.exercise.solution(attempt.played)[0])
        await wait(0.6)


async def fail(run):
    await wait(1.1)
    right = run.attempt.exercise.solution(run.attempt.played)[0]
    for _ in range(2):  # a double tap costs one life
        run.board.play(next(move for move in run.attempt.played.legal_moves if move != right))
    await wait(0.6)


def test_puzzles_get_harder_and_never_repeat():
    served, rng = [], random.Random(0)
    while puzzle := next_in_run(PUZZLES, served, rng):
        served.append(puzzle)
    ratings = [puzzle.rating for puzzle in served]
    assert ratings == sorted(set(ratings))
    assert ratings[0] < 700 and 1400 < ratings[20] < 1650


async def test_three_wrong_moves_end_a_run_that_leaves_the_rating_alone():
    tab = Tab()
    run = await started(tab)
    for step in (solve, fail, solve, fail, fail):
        assert run.stage is Stage.RUNNING
        await step(run)
    assert (run.stage, run.score, run.best, run.is_record) == (Stage.OVER, 2, 2, True)
    assert not run.board.input.can_move and not History(tab.profile).tries
    await run.start()
    await solve(run)
    assert (run.score, run.lives, run.best, run.is_record) == (1, 3, 2, False)


async def test_the_clock_ends_a_run_and_a_second_start_does_not_reset_it():
    run = await started(Tab())
    await wait(100.5)
    await run.start()
    assert run.seconds_left == 80
    await wait(80)
    assert (run.stage, run.seconds_left) == (Stage.OVER, 0)


async def test_a_record_survives_a_reload_halfway_and_belongs_to_its_profile():
    tab = Tab()
    await solve(await started(tab))
    tab = tab.reloaded()
    assert best_score(tab.profile) == 1
    note_score(tab.profile, "worse", 0)
    assert best_score(tab.profile) == 1
    assert best_score(tab.store.create_profile("Ann")) == 0
