import itertools
import json
import random
from pathlib import Path

import pytest

from app.game.game import Game, Origin
from app.library.importing import Importer
from app.pgn.convert import to_pgn
from app.store.space import space_used
from tests.games import game_after
from tests.tab import Tab, wait

FIRST_RELEASE = json.loads((Path(__file__).with_name("fixtures") / "version-1.json").read_text())


def at_hand(tab):
    return tab.profile.games.ids()


async def whole_library(tab):
    return {game.id: str(to_pgn(await tab.library.load(game.id))) for game in await tab.library.index()}


async def test_an_imported_game_moves_to_the_database_and_a_played_one_stays():
    tab = Tab(game_after("e4"))
    game = await tab.add_pgn("1. d4 {solid} d5", "Ann", "Ben")
    await wait()
    tab.library.amend(game, lambda game: game.extras.update(note=1))
    await wait()
    again = tab.reloaded()
    assert at_hand(again) == ["one"]
    assert (await again.library.load(game.id)).extras == {"note": 1}
    assert len(await again.library.index()) == 2 and game.id in again.library


async def test_a_change_made_while_the_page_closes_is_kept():
    tab = Tab()
    game = await tab.add_pgn("1. d4 d5")
    await wait()
    tab.database.failure = "The page is gone."
    tab.library.amend(game, lambda game: setattr(game, "title", "Last words"))
    again = tab.reloaded()
    assert [each.title for each in await again.library.index()] == ["Last words"]
    await again.store.archive.move_all()
    assert ([each.title for each in await again.reloaded().library.index()], at_hand(again)) == (
        ["Last words"],
        [],
    )


@pytest.mark.parametrize("step", ["before the write", "after the write", "while removing"])
async def test_the_first_releases_games_survive_a_move_that_is_interrupted(step):
    tab = Tab()
    tab.backend.items.update(FIRST_RELEASE)
    tab.profile.games.save(game_after("c4", id="more", source='[Event "?"]\n\n1. c4 *\n\n'))
    expected, snapshots = await whole_library(tab), []
    write, remove = tab.database.write, tab.backend.remove

    def snapshot(moment):
        if moment == step:
            snapshots.append((dict(tab.backend.items), dict(tab.database.items)))

    async def watched_write(changes):
        snapshot("before the write")
        await write(changes)
        snapshot("after the write")

    tab.database.write, tab.backend.remove = (
        watched_write,
        lambda key: (remove(key), snapshot("while removing")),
    )
    await tab.store.archive.move_all()
    assert snapshots
    for near, far in snapshots:
        after = Tab()
        after.backend.items.update(near)
        after.database.items.update(far)
        assert await whole_library(after) == expected
        await after.store.archive.move_all()
        assert await whole_library(after.reloaded()) == expected
        assert len(at_hand(after)) == 3


async def test_where_the_database_is_blocked_games_stay_at_hand_and_that_is_said():
    tab = Tab()
    tab.database.failure = "This browser does not let Kibitz use its database."
    game = await tab.add_pgn("1. d4 d5")
    await wait()
    assert at_hand(tab) == [game.id] == list(await whole_library(tab))
    assert "does not let" in tab.store.records.problems[0]


async def test_a_game_at_a_site_moves_only_when_it_is_over():
    tab = Tab(game := game_after("e4", origin=Origin.SITE))
    await wait()
    assert at_hand(tab) == ["one"]
    tab.library.amend(game, lambda game: game.resign(True, 0))
    await wait()
    assert at_hand(tab) == [] and (await tab.reloaded().library.summary("one")).result


async def test_another_tab_follows_additions_changes_and_deletions():
    here = Tab()
    there = Tab(beside=here)
    assert await there.library.index() == []
    game = await here.add_pgn("1. d4 d5")
    await wait()
    theirs = await there.library.load(game.id)
    here.library.amend(game, lambda game: setattr(game, "title", "Named"))
    await wait()
    assert theirs.title == (await there.library.index())[0].title == "Named"
    await here.library.delete(game.id)
    await wait()
    there.library.amend(theirs, lambda game: None)
    await wait()
    assert await there.library.index() == [] and not here.database.items


async def test_two_tabs_that_annotate_one_game_keep_both_versions_and_say_so():
    here = Tab()
    id = (await here.add_pgn("1. d4 d5")).id
    await wait()
    there, copies = Tab(beside=here), []
    games = [await tab.library.load(id) for tab in (here, there)]
    there.store.archive.copied.connect(copies.append)
    for tab, game, words in zip((here, there), games, ("solid", "dull"), strict=True):
        game.source = game.source.replace("d4", f"d4 {{ {words} }}")
        tab.library.save(game)
    await wait()
    texts = " ".join((await whole_library(here.reloaded())).values())
    assert "solid" in texts and "dull" in texts and len(copies) == 1


async def test_a_damaged_game_in_the_database_is_set_aside():
    tab = Tab()
    ids = [(await tab.add_pgn(moves)).id for moves in ("1. d4", "1. e4")]
    await wait()
    tab.database.items[tab.profile.games.key(ids[0])] += "x"
    again = tab.reloaded()
    assert await again.library.load(ids[0]) is None
    assert [game.id for game in await again.library.index()] == ids[1:]
    assert len(again.store.records.keys("damaged:")) == 1


async def test_a_damaged_row_hides_no_game():
    tab = Tab()
    game = await tab.add_pgn("1. d4")
    await wait()
    rows = await tab.database.keys("row:") + await tab.database.keys("dated:")
    tab.database.items.update(dict.fromkeys(rows, "{torn"))
    library = tab.reloaded().library
    for found in await library.newest(), await library.last_changed(1), await library.index():
        assert [each.id for each in found] == [game.id]


async def test_a_game_added_to_a_profile_that_was_deleted_elsewhere_has_an_owner():
    here = Tab()
    here.switch_profile(here.store.create_profile("Ben").id)
    await here.add_pgn("1. e4")
    await wait()
    await Tab(beside=here).store.delete_profile(here.profile.id)
    await wait()
    assert not here.database.items
    game = await here.add_pgn("1. d4")
    assert here.store.profile_names()[here.profile.id] == "Ben"
    assert [each.id for each in await here.library.index()] == [game.id]


async def test_derived_records_take_no_room_from_play_and_one_change_writes_one_page():
    tab = Tab()
    await tab.profile.derived("facts").update({str(number): [number] for number in range(1000)})
    before = dict(tab.database.items)
    await tab.profile.derived("facts").update({"7": None, "8": "eight"})
    assert sum(before[key] != text for key, text in tab.database.items.items()) == 1
    found = await tab.reloaded().profile.derived("facts").all()
    assert (len(found), found["8"], found["999"], space_used(tab.store.records)) == (999, "eight", [999], 0)


async def test_the_last_changed_games_come_without_the_index():
    tab = Tab()
    for first, second in itertools.product(("e4", "d4"), ("e5", "d5")):
        await tab.add_pgn(f"1. {first} {second}", first, second)
        await wait()
    tab.library.save(game_after("c4"))
    latest = await tab.reloaded().library.last_changed(3)
    assert [game.white.name + game.black.name for game in latest] == ["WhiteBlack", "d4d5", "d4e5"]


async def large_library():
    """Games of many years, some of one day and some of none, around a few that were played here."""
    rng = random.Random(1)
    tab = Tab(*(Game(f"here{number}", rng.uniform(0, 2e9)) for number in range(5)))
    dates = ["????.??.??", *(f"{year}.03.04" for year in range(1900, 2030))]
    await Importer(tab.library).add_text(
        "".join(
            f'[White "A{n}"]\n[Date "{rng.choice(dates)}"]\n[Result "1-0"]\n\n1. e4 1-0\n\n'
            for n in range(450)
        )
    )
    return tab


async def test_the_pages_of_the_index_are_the_index_whether_or_not_it_has_been_read():
    library = (await large_library()).reloaded().library
    cold = [game async for page in library.newest_in_pages() for game in page]
    assert len(cold) == 455
    assert (
        cold == await library.index() == [game async for page in library.newest_in_pages() for game in page]
    )


async def test_the_newest_games_come_without_the_rest():
    tab = (await large_library()).reloaded()
    newest = await tab.library.newest()
    assert 200 <= len(newest) <= 205
    assert not any(game.id in tab.library for game in newest if game.origin is Origin.IMPORTED)
    assert newest == (await tab.library.index())[: len(newest)]


async def test_derived_values_read_in_part_are_not_lost_by_a_write():
    tab = Tab()
    await tab.profile.derived("facts").update({str(number): number for number in range(3000)})
    tab = tab.reloaded()
    assert 1 <= len(await tab.profile.derived("facts").including(["5"])) < 3000
    await tab.profile.derived("facts").update({"new": 1})
    assert len(await tab.reloaded().profile.derived("facts").all()) == 3001
