import asyncio

import pytest

from app.controllers.lasting.game_finder import Filter, facts_of
from app.core.text_search import search
from app.library.importing import Importer
from app.library.opening_names import name_openings
from tests.tab import Tab

GAMES = """
[Event "a"] [White "Player"] [Black "Bo"] [BlackElo "1873"] [Date "2024.03.09"] [TimeControl "60"] 1. e4 1-0
[Event "b"] [White "Bo"] [Black "Player"] [Date "2023.01.02"] [TimeControl "300+3"] 1. d4 1/2-1/2
[Event "c"] [White "Tal"] [Black "Fischer"] [Date "1959.??.??"] [ECO "E93"] [Opening "Indian: Old"] 1. c4 1-0
[Event "d"] [White "Bo"] [Black "Player"] 1. a3 *
"""


async def finder_with_games():
    tab = Tab()
    await (job := Importer(tab.library)).add_text(GAMES)
    await name_openings(tab.library, tab.openings, await tab.library.index())
    await tab.opened.finder.refresh()
    return tab, job, tab.opened.finder


def titles(finder, query=""):
    games, texts = finder.filtered()
    return "".join(games[place].title for place in search(query, texts))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("1873", "a"),
        ("2024-03", "a"),
        ("march 2024", "a"),
        ("draw", "b"),
        ("e93", "c"),
        ("king's pawn", "a"),
        ("1959", "c"),
        ("blitz", "b"),
    ],
)
async def test_what_a_search_finds(query, found):
    *_, finder = await finder_with_games()
    assert titles(finder, query) == found


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ({}, "abcd"),
        ({"color": "black"}, "bd"),
        ({"result": "won"}, "a"),
        ({"result": "unfinished", "color": "white"}, ""),
        ({"speed": "bullet"}, "a"),
        ({"opening": "Indian"}, "c"),
        ({"since": "2023-01-02"}, "ab"),
        ({"until": "2023-01-02"}, "bc"),
    ],
)
async def test_what_a_filter_lets_through(wanted, found):
    *_, finder = await finder_with_games()
    finder.filter = Filter(order="started", **wanted)
    assert titles(finder) == found


async def test_a_collection_has_its_own_order_and_a_date_claims_no_more_than_is_known():
    tab, job, finder = await finder_with_games()
    finder.filter = Filter(collection=(await job.collect("File")).id)
    await finder.refresh()
    assert titles(finder) == "abcd"
    assert [facts_of(game)[0] for game in finder.filtered()[0]] == [
        "9 Mar 2024",
        "2 Jan 2023",
        "1959",
        "1 move",
    ]
    await tab.library.collections.remove(finder.filter.collection)
    await finder.refresh()
    assert finder.filter == Filter()


async def test_neither_importing_nor_reviewing_shuffles_the_newest_games():
    tab = Tab()
    for title, day in zip("abcde", range(9, 4, -1), strict=True):  # as a site sends them
        await asyncio.sleep(1)
        await Importer(tab.library).add_text(f'[Event "{title}"] [Date "2020.03.0{day}"] 1. e4 1-0')
    await asyncio.sleep(1)
    tab.library.save(await tab.library.load((await tab.library.index())[2].id))
    finder = tab.reloaded().opened.finder
    await finder.begin(2)
    assert titles(finder)[:2] == "ab"
    await finder.refresh()
    assert titles(finder) == "abcde"
    finder.filter = Filter(order="saved")
    assert titles(finder) == "cedba"
