import base64
import json
import random
import zlib
from collections import Counter
from pathlib import Path

import pytest

from app.game.game import Game, Player
from app.library.importing import Importer
from app.store.backend import MemoryBackend
from app.store.backup import BackupError, check_limits, make_backup, read_backup
from app.store.envelope import Record, seal
from app.store.merging import Outcome
from app.store.profile_matching import match_profiles
from app.store.profiles import Store
from app.store.records import Records
from app.store.reminder import is_reminder_due, note_backup, postpone_reminder
from app.store.restoring import Restore
from tests.tab import Tab, wait

DAY = 24 * 3600


class Device:
    def __init__(self, seed=0, **options):
        self.time = 1_700_000_000
        self.backend = MemoryBackend(**options)
        self.store = Store(Records(self.backend), lambda: self.time, random.Random(seed))
        self.records_of_games = self.store.profile("main").games

    def play(self, id, moves, at=0, profile="main", **extras):
        self.time += at
        game = Game(id, 0, extras=extras)
        for move in moves.split():
            game.record(game.board.parse_san(move))
        library = self.store.profile(profile).games
        library.delete(id)
        library.save(game)

    def games(self):
        return sorted(
            " ".join(ply.san for ply in self.records_of_games.load(id).plies)
            for id in self.records_of_games.ids()
        )

    async def restore(self, other, homes=None):
        text = other if isinstance(other, str) else await make_backup(other.store)
        return Counter([step async for step in Restore(self.store, read_backup(text.encode())).steps(homes)])


async def test_a_new_device_gets_everything():
    old, new = Device(), Device(1)
    old.store.rename_profile("main", "Ann")
    bo = old.store.create_profile("Bo")
    bo.document("settings").set("board_theme", "blue")
    old.play("a", "e4")
    old.play("b", "d4", profile=bo.id)
    assert (await new.restore(old))[Outcome.GAME_ADDED] == 2
    assert new.store.profile_names() == {"main": "Ann", bo.id: "Bo"}
    assert new.store.profile(bo.id).settings.board_theme == "blue"
    assert (new.games(), new.store.profile(bo.id).games.ids()) == (["e4"], ["b"])


@pytest.mark.parametrize(
    ("here", "backed_up", "backup_age", "expected"),
    [
        ("e4 e5", "e4", 10, ["e4 e5"]),
        ("e4", "e4 e5", -10, ["e4 e5"]),
        ("e4", "e4 e5", 10, ["e4", "e4 e5"]),
        ("e4 c5", "e4 e5", 10, ["e4 c5", "e4 e5"]),
        ("e4 c5", "e4 e5", -10, ["e4 c5", "e4 e5"]),
    ],
)
async def test_two_versions_of_a_game_lose_no_move_and_restoring_again_changes_nothing(
    here, backed_up, backup_age, expected
):
    device, other = Device(), Device(1)
    device.play("a", here)
    other.play("a", backed_up, at=-backup_age)
    await device.restore(other)
    assert device.games() == expected
    stored = dict(device.backend.items)
    assert await device.restore(other) == {Outcome.GAME_KNOWN: 1, Outcome.MERGED: 1}
    assert device.backend.items == stored


async def test_a_review_in_the_older_version_survives():
    device, other = Device(), Device(1)
    other.play("a", "e4", review={"depth": 1})
    device.play("a", "e4", at=10)
    assert await device.restore(other) == {Outcome.GAME_UPDATED: 1, Outcome.MERGED: 1}
    assert device.records_of_games.load("a").extras == {"review": {"depth": 1}}
    assert await device.restore(other) == {Outcome.GAME_KNOWN: 1, Outcome.MERGED: 1}


async def test_a_restore_revives_a_deleted_profile_and_deletes_none():
    device, other = Device(), Device(1)
    bo = other.store.create_profile("Bo")
    await other.store.delete_profile("main")
    device.play("a", "e4")
    await device.restore(other)
    device.time += 10
    await device.store.delete_profile(bo.id)
    await device.restore(other)
    assert (device.store.profile_names(), device.games()) == ({"main": "Player", bo.id: "Bo"}, ["e4"])


async def test_games_that_did_not_fit_in_storage_are_backed_up():
    full, new = Device(limit=0), Device(1)
    full.play("a", "e4")
    await new.restore(full)
    assert new.games() == ["e4"]


async def test_bad_records_in_a_backup_cost_only_themselves():
    device, other = Device(), Device(1)
    for id in "abc":
        other.play(id, "e4")
    backup = json.loads(await make_backup(other.store))
    backup["records"] |= {"game:main:a": "1:torn", "game:main:b": "2:later", "damaged:game:main:z:1": "junk"}
    outcomes = await device.restore(json.dumps(backup))
    assert (outcomes[Outcome.DAMAGED], outcomes[Outcome.NEWER], device.records_of_games.ids()) == (
        1,
        1,
        ["c"],
    )
    assert device.store.records.text("damaged:game:main:z:1") == "junk"


async def test_a_newer_version_of_a_game_here_is_left_alone():
    device, other = Device(items={"kibitz:game:main:a": "2:later"}), Device(1)
    other.play("a", "e4")
    assert await device.restore(other) == {Outcome.GAME_ADDED: 1, Outcome.MERGED: 1}
    assert device.backend.items["kibitz:game:main:a"] == "2:later"
    assert len(device.records_of_games.summaries()) == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1. e4 e5", "not a Kibitz backup"),
        (b"\xff\xfe\x00", "not a Kibitz backup"),
        (b"[" * 100_000, "nested deeper"),
        (b'{"a":' * 5000 + b"1" + b"}" * 5000, "nested deeper"),
        (b'{"format": "kibitz-backup", "version": 1, "records": {"a', "cut short"),
        (b'{"format": "kibitz-backup", "version": 4}', "newer version"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_other_files_are_refused(data, message):
    with pytest.raises(BackupError, match=message):
        read_backup(data)


async def test_the_reminder_is_gentle():
    device = Device()
    for number in range(10):
        assert not await is_reminder_due(device.store)
        device.play(str(number), "e4")
    assert await is_reminder_due(device.store)
    postpone_reminder(device.store)
    assert not await is_reminder_due(device.store)
    device.time += 8 * DAY
    assert await is_reminder_due(device.store)
    await note_backup(device.store)
    device.play("one more", "e4", at=8 * DAY)
    assert not await is_reminder_due(device.store)
    device.time += 30 * DAY
    assert await is_reminder_due(device.store)


@pytest.mark.parametrize("document", ["puzzle-history", "repertoire-white", "lessons", "courses"])
async def test_someone_who_plays_no_game_is_reminded_too(document):
    device = Device()
    device.store.profile("main").document(document).update(dict.fromkeys(map(str, range(40)), 1))
    assert await is_reminder_due(device.store)
    await note_backup(device.store)
    device.time += 40 * DAY
    assert not await is_reminder_due(device.store)


async def test_imported_games_count_towards_the_reminder():
    tab = Tab()
    await Importer(tab.library).add_text("".join(f'[White "A{n}"]\n\n1. e4 *\n\n' for n in range(10)))
    assert await is_reminder_due(tab.store)


@pytest.mark.parametrize("document", ["repertoire-white", "courses", "lessons", "analyses"])
async def test_someone_with_any_work_is_asked_before_a_strangers_backup_joins_it(document):
    device, other = Device(), Device(1)
    device.store.profile("main").document(document).set("mine", 1)
    other.play("a", "e4")
    (match,) = await match_profiles(device.store, read_backup(await make_backup(other.store)).visitors())
    assert not match.is_certain and match.home != "main"


async def test_a_backup_from_a_clock_that_runs_ahead_does_not_undo_later_changes():
    ahead, here = Device(), Device(1)
    ahead.time += DAY
    ahead.store.profile("main").document("settings").set("board_theme", "blue")
    backup = await make_backup(ahead.store)
    await here.restore(backup)
    here.store.profile("main").document("settings").set("board_theme", "green")
    await here.restore(backup)
    assert here.store.profile("main").settings.board_theme == "green"


def anna_and_ben():
    other = Device(1)
    other.store.rename_profile("main", "Anna")
    other.store.profile("main").games.save(Game("a", 0, Player("Anna", profile="main")))
    other.play("b", "d4", profile=other.store.create_profile("Ben").id)
    return other


@pytest.mark.parametrize("version", [1, 2])
async def test_the_first_profile_of_one_browser_is_not_that_of_another(version):
    device, content = Device(), json.loads(await make_backup(anna_and_ben().store))
    if version == 1:
        del content["records"]["doc:profile-identities"]
    text = json.dumps({**content, "version": version})
    device.store.rename_profile("main", "Ben")
    device.play("c", "c4")
    assert not any(
        match.is_certain for match in await match_profiles(device.store, read_backup(text).visitors())
    )
    for _ in range(2):
        await device.restore(text)
        ids = {name: id for id, name in device.store.profile_names().items()}
        assert (list(ids), device.games()) == (["Ben", "Anna"], ["c4", "d4"])
        assert device.store.profile(ids["Anna"]).games.load("a").white.profile == ids["Anna"]


async def test_who_is_who_is_asked_once_and_holds_under_new_names():
    device, other = Device(), anna_and_ben()
    device.play("c", "c4")
    visitors = read_backup(await make_backup(other.store)).visitors()
    await device.restore(
        other, {each.id: "main" if each.name == "Anna" else each.own_id for each in visitors}
    )
    device.store.rename_profile("main", "Annie")
    back = await match_profiles(other.store, read_backup(await make_backup(device.store)).visitors())
    assert [(match.visitor.name, match.home, match.is_certain) for match in back] == [
        ("Annie", "main", True),
        ("Ben", visitors[1].id, True),
    ]


async def test_a_first_release_backup_opens_whole():
    items = json.loads((Path(__file__).with_name("fixtures") / "version-1.json").read_text())
    records = {key.removeprefix("kibitz:"): text for key, text in items.items()}
    tab, backup = (
        Tab(),
        read_backup(json.dumps({"format": "kibitz-backup", "version": 1, "records": records})),
    )
    list(check_limits(backup))
    restore = Restore(tab.store, backup)
    assert [step async for step in restore.steps()].count(Outcome.GAME_ADDED) == 4 and restore.is_whole
    assert sorted(tab.store.profile_names().values()) == ["Player", "Second"]
    assert len(await tab.library.index()) == 4 and len(tab.profile.games.ids()) == 3


async def test_imported_games_and_collections_travel_in_a_backup():
    old, new = Tab(), Tab()
    await (job := Importer(old.library)).add_text("1. e4 *\n\n1. d4 {solid} *")
    study = await old.library.collections.create("Study", reversed(job.ids))
    await wait()
    backup = read_backup(await make_backup(old.store))
    for expected in (Outcome.GAME_ADDED, Outcome.GAME_KNOWN):
        assert [step async for step in Restore(new.store, backup).steps()].count(expected) == 2
    assert await new.library.chapters(study.id) == await old.library.chapters(study.id) != []


async def test_a_restore_stops_short_of_the_room_for_play_and_says_so(monkeypatch):
    monkeypatch.setattr("app.store.space.CAPACITY", 401_500)
    device, other = Device(), Device(1)
    for number in range(10):
        other.play(str(number), "e4")
    restore = Restore(device.store, read_backup(await make_backup(other.store)))
    outcomes = [step async for step in restore.steps()]
    assert (
        0
        < outcomes.count(Outcome.GAME_ADDED)
        == len(device.games())
        == 10 - outcomes.count(Outcome.NO_ROOM)
        < 10
    )
    assert not restore.is_whole and not device.store.records.unsaved


async def test_a_backup_repairs_a_document_that_there_was_no_room_to_set_aside():
    device, other = Device(items={"kibitz:doc:main:settings": "x" * 400}, limit=600), Device(1)
    other.store.profile("main").document("settings").set("board_theme", "blue")
    assert device.store.profile("main").settings.board_theme == "wood"
    await device.restore(other)
    assert Device(items=device.backend.items).store.profile("main").settings.board_theme == "blue"


def packed(data):
    return Record({}, base64.b64encode(zlib.compress(data)).decode()).text


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (lambda: [packed(b" " * 2**25)], "unpacks to more"),
        (lambda: [packed(b" " * 2**22)] * 400, "unpacks to more"),
        (lambda: [packed(b"[" * 10**5)], "nested deeper"),
        (lambda: [seal({"a": json.loads("[" * 200 + "]" * 200)}, {})], "nested deeper"),
        (lambda: [seal({}, {"a": json.loads("[" * 200 + "]" * 200)})], "nested deeper"),
    ],
)
def test_a_backup_past_the_limits_is_refused(texts, message):
    records = {f"doc:main:{number}": text for number, text in enumerate(texts())}
    with pytest.raises(BackupError, match=message):
        list(
            check_limits(
                read_backup(json.dumps({"format": "kibitz-backup", "version": 2, "records": records}))
            )
        )
