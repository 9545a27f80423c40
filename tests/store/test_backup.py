import json
import random
from collections import Counter

import pytest

from app.game.game import Game
from app.store.backend import MemoryBackend
from app.store.backup import BackupError, Outcome, make_backup, read_backup, restore
from app.store.profiles import Store
from app.store.records import Records
from app.store.reminder import is_reminder_due, note_backup, postpone_reminder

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

    def restore(self, other):
        text = other if isinstance(other, str) else make_backup(other.store)
        return Counter(restore(self.store, read_backup(text.encode())))


def test_a_new_device_gets_everything():
    old, new = Device(), Device(1)
    old.store.rename_profile("main", "Ann")
    bo = old.store.create_profile("Bo")
    bo.document("settings").set("board_theme", "blue")
    old.play("a", "e4")
    old.play("b", "d4", profile=bo.id)
    assert new.restore(old)[Outcome.GAME_ADDED] == 2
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
def test_two_versions_of_a_game_lose_no_move_and_restoring_again_changes_nothing(
    here, backed_up, backup_age, expected
):
    device, other = Device(), Device(1)
    device.play("a", here)
    other.play("a", backed_up, at=-backup_age)
    device.restore(other)
    assert device.games() == expected
    stored = dict(device.backend.items)
    assert device.restore(other) == {Outcome.GAME_KNOWN: 1}
    assert device.backend.items == stored


def test_a_review_in_the_older_version_survives():
    device, other = Device(), Device(1)
    other.play("a", "e4", review={"depth": 1})
    device.play("a", "e4", at=10)
    assert device.restore(other) == {Outcome.GAME_UPDATED: 1}
    assert device.records_of_games.load("a").extras == {"review": {"depth": 1}}
    assert device.restore(other) == {Outcome.GAME_KNOWN: 1}


def test_a_restore_revives_a_deleted_profile_and_deletes_none():
    device, other = Device(), Device(1)
    bo = other.store.create_profile("Bo")
    other.store.delete_profile("main")
    device.play("a", "e4")
    device.restore(other)
    device.time += 10
    device.store.delete_profile(bo.id)
    device.restore(other)
    assert (device.store.profile_names(), device.games()) == ({"main": "Player", bo.id: "Bo"}, ["e4"])


def test_games_that_did_not_fit_in_storage_are_backed_up():
    full, new = Device(limit=0), Device(1)
    full.play("a", "e4")
    new.restore(full)
    assert new.games() == ["e4"]


def test_bad_records_in_a_backup_cost_only_themselves():
    device, other = Device(), Device(1)
    for id in "abc":
        other.play(id, "e4")
    backup = json.loads(make_backup(other.store))
    backup["records"] |= {"game:main:a": "1:torn", "game:main:b": "2:later", "damaged:game:main:z:1": "junk"}
    outcomes = device.restore(json.dumps(backup))
    assert (outcomes[Outcome.DAMAGED], outcomes[Outcome.NEWER], device.records_of_games.ids()) == (
        1,
        1,
        ["c"],
    )
    assert device.store.records.text("damaged:game:main:z:1") == "junk"


def test_a_newer_version_of_a_game_here_is_left_alone():
    device, other = Device(items={"kibitz:game:main:a": "2:later"}), Device(1)
    other.play("a", "e4")
    assert device.restore(other) == {Outcome.GAME_ADDED: 1}
    assert device.backend.items["kibitz:game:main:a"] == "2:later"
    assert len(device.records_of_games.summaries()) == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1. e4 e5", "not a Kibitz backup"),
        (b"\xff\xfe\x00", "not a Kibitz backup"),
        (b"[" * 100_000, "not a Kibitz backup"),
        (b'{"format": "kibitz-backup", "version": 1, "records": {"a', "cut short"),
        (b'{"format": "kibitz-backup", "version": 2}', "newer version"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_other_files_are_refused(data, message):
    with pytest.raises(BackupError, match=message):
        read_backup(data)


def test_the_reminder_is_gentle():
    device = Device()
    for number in range(10):
        assert not is_reminder_due(device.store)
        device.play(str(number), "e4")
    assert is_reminder_due(device.store)
    postpone_reminder(device.store)
    assert not is_reminder_due(device.store)
    device.time += 8 * DAY
    assert is_reminder_due(device.store)
    note_backup(device.store)
    device.play("one more", "e4", at=8 * DAY)
    assert not is_reminder_due(device.store)
    device.time += 30 * DAY
    assert is_reminder_due(device.store)


def test_a_backup_from_a_clock_that_runs_ahead_does_not_undo_later_changes():
    ahead, here = Device(), Device(1)
    ahead.time += DAY
    ahead.store.profile("main").document("settings").set("board_theme", "blue")
    backup = read_backup(make_backup(ahead.store))
    list(restore(here.store, backup))
    here.store.profile("main").document("settings").set("board_theme", "green")
    list(restore(here.store, backup))
    assert here.store.profile("main").settings.board_theme == "green"
