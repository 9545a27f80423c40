from dataclasses import replace

import pytest

from app.controllers.train.puzzles import PuzzlesController, Vacancy
from app.train.exercise import Outcome
from app.train.history import History
from app.train.modes import Mode
from app.train.repeats import Card, Repeats
from app.train.results import record_outcome
from app.wording.exercises import Event
from tests.tab import Tab, wait
from tests.train.examples import FORK, TWO_MATES


async def open_puzzles(tab, mode=None, subject="", done=""):
    puzzles = PuzzlesController(tab, tab.enter(), mode, subject, done)
    await wait(2)
    return puzzles


async def solve(puzzles):
    await wait(2)
    for move in puzzles.card.puzzle.line()[1::2]:
        puzzles.board.play(move)
        await wait(2)


async def test_an_untried_puzzle_comes_back_and_a_solved_one_is_rated():
    tab = Tab()
    first = (await open_puzzles(tab)).card
    puzzles = await open_puzzles(tab.reloaded())
    assert (puzzles.mode, puzzles.card) == (Mode.RATED, first)
    puzzles.next()
    assert puzzles.card == first
    await solve(puzzles)
    assert puzzles.consequence.rating_change > 0 and puzzles.points
    puzzles.next()
    assert puzzles.card != first and not puzzles.points


@pytest.mark.parametrize("detour", ["reload", "another kind", "a tab that was open already"])
async def test_a_hint_is_never_forgotten(detour):
    tab = Tab()
    puzzles, other = await open_puzzles(tab, Mode.RATED), await open_puzzles(Tab(beside=tab), Mode.RATED)
    puzzles.attempt.hint()
    if detour == "reload":
        other = await open_puzzles(tab := tab.reloaded(), Mode.RATED)
    elif detour == "another kind":
        await open_puzzles(tab, Mode.DUE)
        other = await open_puzzles(tab, Mode.RATED)
    await solve(other)
    history = History(tab.profile)
    assert history.tries[puzzles.card.puzzle.id].outcome is Outcome.HINTED and history.rating.results == 0


async def test_all_caught_up_gives_way_when_a_repeat_falls_due():
    tab = Tab()
    record_outcome(tab.profile, Card(TWO_MATES), Outcome.FAILED, tab.now())
    puzzles = await open_puzzles(tab, Mode.DUE)
    await wait(590)
    assert puzzles.vacancy is Vacancy.CAUGHT_UP
    await wait(10)
    assert puzzles.card == Card(TWO_MATES) and puzzles.is_repeat


async def test_no_mistakes_yet_gives_way_when_a_review_brings_a_drill():
    tab = Tab()
    tab.library.identity.answer_names({"Me": True})
    await tab.add_pgn("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#", "Ann", "Me")
    puzzles = await open_puzzles(tab, Mode.DUE)
    assert puzzles.vacancy is Vacancy.NO_MISTAKES
    await tab.opened.reviews.review_all()
    await wait(10)
    assert puzzles.card.origin.label == "3… Nf6" and puzzles.has_game


@pytest.mark.parametrize("gives_up", [False, True])
async def test_todays_finished_daily_puzzle_reopens_as_finished_and_tomorrows_does_not(gives_up):
    tab = Tab()
    puzzles = await open_puzzles(tab, Mode.DAILY)
    if gives_up:
        puzzles.attempt.give_up()
        await wait(5)
    else:
        await solve(puzzles)
    puzzles.next()
    await solve(puzzles)
    again = await open_puzzles(tab := tab.reloaded(), Mode.DAILY)
    assert again.attempt.feedback.event is (Event.SHOWN if gives_up else Event.SOLVED)
    assert again.points and not again.board.input.can_move
    tab.enter()
    await wait(24 * 3600)
    assert (await open_puzzles(tab, Mode.DAILY)).attempt.awaits_move


async def test_coming_back_finds_the_puzzle_as_it_ended():
    tab = Tab()
    puzzles = await open_puzzles(tab, Mode.ID, FORK.id)
    await solve(puzzles)
    back = await open_puzzles(tab, Mode.RATED, done=FORK.id)
    assert (back.card, back.board.position, back.attempt.is_finished) == (
        puzzles.card,
        puzzles.board.position,
        True,
    )
    assert len(History(tab.profile).tries) == 1


async def test_a_filter_chooses_the_next_puzzle_and_may_find_none():
    puzzles = await open_puzzles(Tab(), Mode.RATED)
    puzzles.set_filter("theme", "fork")
    assert puzzles.card == Card(FORK)
    puzzles.set_filter("theme", "mateIn3")
    assert (puzzles.card, puzzles.vacancy) == (None, Vacancy.NOTHING_FITS)


async def test_solving_is_rewarded_once_and_being_shown_is_not():
    puzzles, rewards = await open_puzzles(Tab()), []
    puzzles.solved.connect(lambda: rewards.append(puzzles.card))
    first = puzzles.card
    await solve(puzzles)
    puzzles.next()
    await wait(2)
    puzzles.attempt.give_up()
    await wait(20)
    assert puzzles.attempt.is_finished and rewards == [first]


async def test_a_damaged_card_is_passed_over_and_not_retired():
    tab = Tab()
    Repeats(tab.profile).add([Card(FORK), Card(replace(FORK, id="torn", moves=("a1a2", "a2a3")))])
    puzzles = await open_puzzles(tab, Mode.DUE)
    assert puzzles.vacancy is Vacancy.DAMAGED
    puzzles.next()
    assert puzzles.card == Card(FORK) and Repeats(tab.profile).is_queued("torn")


async def test_a_fault_of_our_own_is_reported_and_costs_no_drill(monkeypatch):
    tab = Tab()
    Repeats(tab.profile).add([Card(FORK)])
    puzzles = await open_puzzles(tab, Mode.RATED)
    monkeypatch.setattr("app.controllers.train.puzzles.History", lambda _: [][0])
    puzzles.mode = Mode.DUE
    with pytest.raises(IndexError):
        puzzles.set_filter("theme", "")
    assert Repeats(tab.profile).is_queued(FORK.id)
