import json
from pathlib import Path

from app.game.game import Origin
from app.library.importing import Added, add_each
from app.pgn import index_pgn
from app.store import backup
from tests.games import game_after
from tests.tab import Tab, wait


async def ids(tab):
    return sorted(game.id for game in await tab.library.index())


async def test_the_index_reads_each_game_once_and_follows_every_change(monkeypatch):
    tab = Tab(*(game_after("e4", id=id) for id in "abc"))
    await ids(tab)
    reads, summary = [], tab.profile.games.summary
    monkeypatch.setattr(tab.profile.games, "summary", lambda id: reads.append(id) or summary(id))
    deleted = await tab.library.delete("a")
    Tab(game_after("d4", id="d"), beside=tab)
    list(
        backup.restore(tab.store, backup.read_backup(backup.make_backup(Tab(game_after("c4", id="e")).store)))
    )
    await wait()
    assert await ids(tab) == list("bcde")
    tab.library.save(deleted)
    assert await ids(tab) == list("abcde")
    assert sorted(reads) == list("aade")


async def test_games_of_the_first_release_get_their_origin_and_count_as_reviewed():
    tab = Tab()
    tab.backend.items.update(
        json.loads((Path(__file__).parents[1] / "store/fixtures/version-1.json").read_text())
    )
    found = {(game.origin, game.plies, game.is_reviewed) for game in await tab.library.index()}
    assert found >= {(Origin.HERE, 6, True), (Origin.IMPORTED, 2, False), (Origin.LINK, 1, False)}


async def test_adding_many_games_leaves_room_to_play(monkeypatch):
    library, entries = Tab().library, list(index_pgn("1. e4 *\n\n1. e4 *\n\n1. d4 *"))
    assert [each async for each in add_each(entries[:2], library, [])] == [Added.NEW, Added.KNOWN]
    monkeypatch.setattr("app.library.importing.CAPACITY", 400_000)
    assert [each async for each in add_each(entries[2:], library, [])] == [Added.NO_ROOM]
