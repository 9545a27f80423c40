import pytest

from app.controllers.profile.backup_file import BackupFile, State
from app.core import tasks
from app.store.backup import make_backup, read_backup
from app.store.restoring import Restore
from tests.games import game_after
from tests.tab import Tab, wait


class Disk:
    """One file, and the picker that gives it."""

    name, is_supported = "backup.json", True

    def __init__(self, content=""):
        self.content, self.writes, self.is_chosen, self.is_granted = content, 0, False, False

    async def choose(self, *, existing):
        self.is_chosen = True
        return self

    async def remembered(self):
        return self if self.is_chosen else None

    async def is_allowed(self, *, ask):
        self.is_granted |= ask
        return self.is_granted

    async def version(self):
        return str(hash(self.content))

    async def read(self):
        return self.content.encode()

    async def write(self, parts):
        self.content, self.writes = "".join(parts), self.writes + 1

    def games(self):
        return sorted(id for visitor in read_backup(self.content).visitors() for id in visitor.games)


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr("app.controllers.profile.backup_file._REST_FACTOR", 0)


async def kept_in(tab, disk):
    kept = BackupFile(tab.store, disk)
    tasks.spawn(kept.keep_current())
    if not disk.is_chosen:
        await kept.choose(existing=False)
    await wait()
    return kept


async def test_the_file_follows_additions_and_deletions_and_rests_otherwise():
    kept = await kept_in(tab := Tab(game_after("e4")), disk := Disk())
    tab.library.save(game_after("d4", id="two"))
    await tab.library.delete("one")
    await wait(1000)
    assert (disk.games(), disk.writes, kept.state) == (["two"], 2, State.CURRENT)
    assert tab.now() - 1000 < kept.written_at < tab.now() - 990


async def test_a_change_made_as_the_page_closed_is_written_once_that_is_allowed_again():
    await kept_in(tab := Tab(), disk := Disk())
    tab.library.save(game_after("e4"))
    disk.is_granted = False
    kept = await kept_in(tab.reloaded(), disk)
    assert (kept.state, disk.games()) == (State.NOT_ALLOWED, [])
    await kept.update(ask=True)
    assert disk.games() == ["one"]


@pytest.mark.parametrize("cause", ["another device wrote it", "this one was cleared"])
async def test_a_file_with_work_that_is_not_here_is_not_overwritten_until_it_is_restored(cause):
    kept = await kept_in(tab := Tab(game_after("e4")), disk := Disk())
    if cause == "this one was cleared":
        kept = await kept_in(tab := Tab(), disk)
    else:
        other = Tab()
        assert [step async for step in Restore(other.store, read_backup(disk.content)).steps()]
        other.profile.document("lessons").set("done", 1)
        disk.content = await make_backup(other.store)
    before = disk.content
    tab.library.save(game_after("d4", id="two"))
    await wait()
    assert (kept.state, disk.content) == (State.HOLDS_MORE, before)
    assert [step async for step in Restore(tab.store, read_backup(before)).steps()]
    await wait()
    assert (kept.state, disk.games()) == (State.CURRENT, ["one", "two"])


async def test_another_kind_of_file_is_overwritten_only_on_request():
    kept = await kept_in(Tab(game_after("e4")), disk := Disk("My diary"))
    assert (kept.state, disk.content) == (State.NO_BACKUP, "My diary")
    await kept.update(overwrite=True)
    assert disk.games() == ["one"]


async def test_a_whole_backup_is_not_replaced_by_one_that_lacks_the_database():
    kept = await kept_in(tab := Tab(), disk := Disk())
    game = await tab.add_pgn("1. e4")
    await wait()
    tab.database.failure = "It is blocked."
    tab.library.save(game_after("d4"))
    await wait()
    assert (kept.state, disk.games()) == (State.FAILED, [game.id])
