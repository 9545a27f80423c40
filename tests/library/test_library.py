import json
from pathlib import Path

from app.game.game import Origin
from app.library import index
from app.store import backup
from app.store.restoring import Restore
from tests.games import game_after
from tests.tab import Tab, wait


async def ids(tab):
    return sorted(game.id for game in await tab.library.index())


async def test_the_index_reads_each_game_once_and_follows_every_change(monkeypatch):
    tab = Tab(*(game_after("e4", id=id) for id in "abc"))
    await ids(tab)
    reads, decode = [], index.decode_summary
    monkeypatch.setattr(index, "decode_summary", lambda id, record: reads.append(id) or decode(id, record))
    deleted = await tab.library.delete("a")
    Tab(game_after("d4", id="d"), beside=tab)
    other = backup.read_backup(await backup.make_backup(Tab(game_after("c4", id="e")).store))
    assert [step async for step in Restore(tab.store, other).steps({"main": "main"})]
    await wait()
    assert await ids(tab) == list("bcde")
    tab.library.save(deleted)
    assert await ids(tab) == list("abcde")
    assert sorted(reads) == list("ade")


async def test_games_of_the_first_release_get_their_origin_and_count_as_reviewed():
    tab = Tab()
    tab.backend.items.update(
        json.loads((Path(__file__).parents[1] / "store/fixtures/version-1.json").read_text())
    )
    found = {(game.origin, game.plies, game.is_reviewed) for game in await tab.library.index()}
    assert found >= {(Origin.HERE, 6, True), (Origin.IMPORTED, 2, False), (Origin.LINK, 1, False)}
