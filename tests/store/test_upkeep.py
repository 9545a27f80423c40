"""What grows leaves localStorage, and what the browser clears is noticed."""

from dataclasses import replace

import pytest

from app.controllers.play.starting import game_to_play
from app.controllers.profile.interruptions import Job, report_interruptions, under_way
from app.controllers.profile.profiles import games_of
from app.core import tasks
from app.game.game import Game
from app.store.backup import make_backup, read_backup
from app.store.restoring import Restore
from app.store.space import space_used
from app.store.upkeep import RECENT_GAMES, keep_tidy, tidy
from app.train.exercise import Outcome
from app.train.history import History
from app.train.repeats import Card, Repeats
from app.train.results import record_outcome
from tests.games import NOW, game_after
from tests.tab import Tab, wait
from tests.train.examples import FORK
from tests.train.test_drills import lost


async def started(tab):
    """Gives what it says is gone."""
    losses = []
    tab.store.loss_found.connect(losses.append)
    keeping = tasks.spawn(keep_tidy(tab.store))
    await wait()
    keeping.cancel()
    await tab.profile.load()
    return " ".join(losses)


async def test_daily_use_keeps_local_storage_level_and_a_backup_of_it_restores_whole():
    tab, used = Tab(game_after("d4", id="current")), []
    keeping = tasks.spawn(keep_tidy(tab.store))
    for number in range(1200):
        if number % 3 == 0:
            tab.library.save(Game(f"g{number}", NOW))
        record_outcome(tab.profile, Card(replace(FORK, id=f"{number**3}")), Outcome.FAILED, tab.now())
        await wait(60)
        used.append(space_used(tab.store.records))
    keeping.cancel()
    assert max(used[800:]) < 1.2 * max(used[400:800])
    new = Tab()
    restore = Restore(new.store, read_backup(await make_backup(tab.store)))
    assert [step async for step in restore.steps()] and restore.is_whole
    for each in (tab.reloaded(), new.reloaded()):
        await started(each)
        assert (len(await each.library.index()), len(History(each.profile).tries)) == (401, 1200)
        assert len(Repeats(each.profile).queue()) == 1200 and (await game_to_play(each)).id == "current"
        assert RECENT_GAMES <= len(each.profile.games.ids()) <= RECENT_GAMES + 1


async def test_an_older_game_that_is_played_again_is_one_game_whatever_is_taken_back():
    tab = Tab(game_after("e4 e5 Nf3"))
    await tab.store.archive.move(tab.store.records.keys("game:"))
    for _ in range(2):
        tab = tab.reloaded()
        tab.library.amend(await tab.library.load("one"), lambda game: game.undo(NOW))
        await wait()
    tab = tab.reloaded()
    await tab.store.archive.move(tab.store.records.keys("game:"))
    assert [game.plies for game in await tab.library.index()] == [1]


async def test_a_game_that_moves_while_it_is_open_can_still_be_changed_in_any_tab():
    here = Tab(game_after("e4"))
    tabs = here, Tab(beside=here)
    games = [await tab.library.load("one") for tab in tabs]
    for tab, game, title in zip(tabs, games, "ab", strict=True):
        await here.store.archive.move(here.store.records.keys("game:"))
        await wait()
        tab.library.amend(game, lambda game, title=title: setattr(game, "title", game.title + title))
        await wait()
    assert [game.title for game in await here.reloaded().library.index()] == ["ab"]


async def test_drills_are_made_although_an_earlier_release_filled_local_storage(monkeypatch):
    tab = Tab(*(Game(f"g{number}", NOW) for number in range(300)))
    await wait()
    tab.library.save(lost())
    monkeypatch.setattr("app.store.space.CAPACITY", 400_000 + space_used(tab.store.records) - 1)
    await tab.opened.reviews.review_all()
    await wait()
    assert len(Repeats(tab.profile).queue()) == 1


async def test_what_finds_no_room_in_local_storage_goes_to_the_database():
    tab = Tab(game_after("e4", id="current"))
    tab.backend.limit = space_used(tab.store.records) + 200
    tab.library.save(game_after("d4"))
    tab.profile.document("courses").update({str(number**9): number for number in range(99)})
    await tidy(tab.store)
    assert not tab.store.records.unsaved
    await (tab := tab.reloaded()).profile.load()
    assert (len(await tab.library.index()), len(tab.profile.document("courses").entries())) == (2, 99)


async def two_profiles():
    tab = Tab(game_after("e4"))
    tab.switch_profile(tab.store.create_profile("Ben").id)
    await tab.add_pgn("1. d4")
    tab.profile.document("lessons").set("done", 1)
    await tab.store.pages.move(f"{tab.profile.id}:lessons")
    return tab


@pytest.mark.parametrize("name", ["Ben", "Recovered profile 1"])
async def test_after_local_storage_is_cleared_every_profile_is_found_in_the_database(name):
    tab = await two_profiles()
    ben = tab.profile.id
    await (started(tab) if name == "Ben" else wait())  # the second release kept no copy of the names
    tab.backend.items.clear()
    tab = tab.reloaded()
    assert "recent games" in await started(tab)
    assert tab.store.profile_names() == {"main": "Player", ben: name}
    await tab.store.profile(ben).load()
    assert len(await games_of(tab, ben)) == tab.store.profile(ben).document("lessons").get("done") == 1
    assert await started(tab.reloaded()) == ""


async def test_a_cleared_database_is_told_of_once_and_a_backup_refills_it():
    await started(tab := await two_profiles())
    backup = read_backup(await make_backup(tab.store))
    tab.database.items.clear()
    losses = [await started(tab := tab.reloaded()) for _ in range(2)]
    assert "imported and older games" in losses[0] and not losses[1]
    assert [step async for step in Restore(tab.store, backup).steps()]
    assert len(await tab.library.index()) == tab.profile.document("lessons").get("done") == 1


async def test_a_database_that_fails_for_a_while_is_not_taken_for_a_cleared_one():
    await started(tab := await two_profiles())
    tab = tab.reloaded()
    tab.database.failure = "It is blocked."
    assert await started(tab) == "" and "out of reach" in tab.store.records.problems[0]
    tab.profile.document("lessons").set("more", 2)
    await started(tab := tab.reloaded())
    assert tab.profile.document("lessons").entries() == {"done": 1, "more": 2}


async def test_work_that_a_reload_cut_short_is_told_of_once_and_not_while_it_goes_on():
    here = Tab()
    there, reloaded = Tab(beside=here), Tab()
    with under_way(here, Job.RESTORE, "b.json"):
        await report_interruptions(there)
        reloaded.backend.items.update(here.backend.items)
    for tab in (here, reloaded, reloaded):
        await report_interruptions(tab)
    assert (here.said, there.said, len(reloaded.notices)) == ("", "", 1)
    assert "“b.json” was interrupted. Restore it again" in reloaded.said
