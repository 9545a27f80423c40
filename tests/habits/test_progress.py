"""Skimming in the background, and the Progress screen that follows it."""

import asyncio

import chess

from app.controllers.games.review import open_review
from app.controllers.learn.explorer import ExplorerController, Source
from app.controllers.train.progress import ProgressController
from app.game.pace import Speed
from app.game.result import Reason
from app.habits.results import Pool
from app.learn.repertoire.repertoire import Repertoire
from app.review.habits import Habit, habit_of
from app.uci.interface import EngineError
from app.wording.summary import lesson
from tests.habits.examples import ALLOWS_MATE, IGNORES_MATE, NAME, SOUND, bring, career, pgn_of
from tests.tab import Tab, wait

LONG = 600  # seconds


async def brought(count=12, **settings):
    tab = Tab(**settings)
    await bring(tab, career(ALLOWS_MATE, count, evaluated=False))
    return tab


async def shown(tab, **options):
    progress = ProgressController(tab, tab.enter(), **options)
    await wait(LONG)
    return progress


async def test_games_are_skimmed_however_they_came_with_no_screen_open_and_only_once():
    tab = await brought(analysts=2)
    await wait(LONG)
    tab = tab.reloaded()
    progress = await shown(tab)
    assert progress.leak.sentence == "You allowed a checkmate or an attack on your king 8 times in 12 games."
    assert not any("b KQkq - 0 1" in fen for fen in tab.engines[0].searched)


async def test_the_first_diagnosis_rests_on_the_newest_ten_games_and_says_what_is_left():
    tab = await brought(30)
    progress, first = ProgressController(tab, tab.enter()), []
    progress.diagnosed.connect(
        lambda: first.append((progress.diagnosis, progress.left)) if progress.leak else None
    )
    await wait(LONG)
    (diagnosis, left), newest = first[0], [game.id for game in await tab.library.index()]
    assert [game.id for game in diagnosis.games] == newest[: 30 - left] and 10 <= 30 - left <= 12
    assert (len(progress.diagnosis.games), progress.left) == (30, 0) and len(first) <= 4


async def test_progress_follows_the_name_the_filters_and_deletions():
    tab = await brought(24)
    progress = await shown(tab)
    for name, value, games in (("period", "30", 15), ("speed", "blitz", 15), ("color", "black", 0)):
        progress.select(name, value)
        await wait()
        assert len(progress.diagnosis.games) == games
    progress.select("color", "white")
    await tab.library.delete(next(iter(await tab.library.index())).id)
    await wait()
    assert len(progress.diagnosis.games) == 14
    tab.library.identity.answer_names({NAME: False})
    await wait()
    assert progress.diagnosis.games == []


async def test_a_pause_outlasts_the_page_and_a_second_tab_does_no_work_twice():
    tab = await brought()
    tab.opened.skimmer.pause(True)
    tab = tab.reloaded()
    assert (await shown(tab)).left == 12
    tab.opened.skimmer.pause(False)
    await wait(2)
    second = Tab(beside=tab)
    assert (await shown(second)).left == 0
    assert not any("b KQkq - 0 1" in fen for fen in second.engines[0].searched)


async def test_nothing_is_searched_during_a_game_on_lichess():
    tab = await brought()
    await wait(2)
    tab.fair_play.note_game("live", is_real_time=True, seconds=10_000)
    await wait(1)
    searches = len(tab.engines[0].searched)
    progress = await shown(tab)
    assert progress.left and len(tab.engines[0].searched) == searches
    tab.fair_play.note_end("live")
    await wait(LONG)
    assert progress.left == 0


async def test_an_engine_that_fails_is_named_and_tried_again_at_the_next_visit():
    def fail():
        raise EngineError("It stopped.")

    tab = await brought()
    tab.engines[0].before_search = fail
    assert (await shown(tab)).skimmer.problem == "It stopped."
    tab.engines[0].before_search = lambda: None
    assert (await shown(tab)).left == 0


async def test_a_card_its_drill_the_lesson_and_progress_name_the_same_habit():
    tab = Tab()
    await bring(tab, career(IGNORES_MATE, 10, evaluated=False))
    progress = await shown(tab, starts_reviews=True)
    case = progress.leak.cases[0]
    review = await open_review(tab, tab.enter(), case.game.id, case.moment.ply)
    assert review.review.is_complete
    assert progress.leak.habit is habit_of(review.move) is review.lesson_topic is Habit.THREATS
    assert "from 4. Nc3: overlooked threats." in lesson(review.review, "0-1", reader=chess.WHITE)


async def test_a_recurring_error_of_the_opening_is_repaired_in_the_repertoire():
    tab = await brought()
    progress = await shown(tab)
    (repair,) = progress.repairs
    assert (repair.move.label, len(repair.recurrence), progress.is_repaired(repair)) == ("2. g4", 8, False)
    progress.repair(repair)
    assert progress.is_repaired(repair) and len(Repertoire(tab.profile, chess.WHITE).book().steps) == 3


async def test_the_rating_shown_is_the_sites_own_for_each_speed():
    tab = Tab()
    rapid = {"Site": "Chess.com", "TimeControl": "1800", "Termination": "Rival won on time"}
    await bring(tab, [pgn_of(SOUND, number=age, WhiteElo=1437 - age, **rapid) for age in range(3)])
    await bring(tab, [pgn_of(ALLOWS_MATE, number=9)])
    results = (await shown(tab)).results
    assert {pool: [game.rating for game in games] for pool, games in results.rated.items()} == {
        Pool("Chess.com", Speed.RAPID): [1437, 1436, 1435],
        Pool("Lichess", Speed.BLITZ): [1500],
    }
    assert {reason: len(games) for reason, games in results.losses.items()} == {
        Reason.TIMEOUT: 3,
        Reason.CHECKMATE: 1,
    }


async def test_the_skim_gives_way_while_own_openings_are_read_and_then_goes_on(monkeypatch):
    tab, is_read = await brought(), asyncio.Event()

    async def slowly():
        await is_read.wait()
        yield 1

    monkeypatch.setattr(tab.opened.own_openings, "refresh", slowly)
    ExplorerController(tab, tab.enter(), []).choose_source(Source.OWN)
    await wait(LONG)
    assert tab.opened.skimmer.is_running and not tab.engines[0].searched
    is_read.set()
    assert (await shown(tab)).left == 0


async def test_the_skim_goes_on_when_own_openings_are_left_half_read(monkeypatch):
    async def endlessly():
        yield 0
        await asyncio.Event().wait()

    tab = await brought()
    monkeypatch.setattr(tab.opened.own_openings, "refresh", endlessly)
    ExplorerController(tab, tab.enter(), []).choose_source(Source.OWN)
    await wait(2)
    assert (await shown(tab)).left == 0
