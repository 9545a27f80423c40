import itertools
import random

import chess
import pytest

from app.game.clock import TimeControl
from app.game.game import Game, Player
from app.game.result import Reason, Result
from app.store.backend import MemoryBackend
from app.store.profiles import Store
from app.store.records import Records
from tests.games import EASY, NOW, game_after

KEY = "kibitz:game:main:one"
_seeds = itertools.count()


def tab(backend, now=NOW):
    return Store(Records(backend), lambda: now, random.Random(next(_seeds)))


def library(backend):
    return tab(backend).last_profile().games


def with_games(*games, **options):
    backend = MemoryBackend(**options)
    for game in games:
        library(backend).save(game)
    return backend


def sans(game):
    return " ".join(ply.san for ply in game.plies)


@pytest.mark.parametrize("seed", range(8))
def test_a_saved_game_comes_back_whole(seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    control = rng.choice([TimeControl(), TimeControl(300, 3), TimeControl(0, 0, 30)])
    white = Player('Zoë "\n<b>\ud83d', profile="main", rating=1200)
    game = Game("one", NOW, white, EASY, board, control, title="♞ night", extras={"notes": [1, None]})
    now = NOW
    while not game.result and len(game.plies) < seed * 25:
        game.play(rng.choice(list(game.board.legal_moves)), now := now + rng.random())
    game.move_timer.running_since, game.move_timer.banked = None, 2.5
    game.draw_offer = rng.choice([None, *chess.COLORS])
    assert vars(library(with_games(game)).load("one")) == vars(game)


def test_saving_a_move_touches_one_record_and_lists_none():
    backend = with_games(*(game_after("e4", id=str(number)) for number in range(5)))
    games, before = library(backend), dict(backend.items)
    backend.keys = None
    game = games.load("3")
    game.play(chess.Move.from_uci("e7e5"), NOW)
    games.save(game)
    assert [key for key in before if before[key] != backend.items[key]] == ["kibitz:game:main:3"]


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:-9], lambda text: text.replace("White", "Whit3"), lambda _: "", lambda _: "{}"],
)
def test_a_damaged_record_is_set_aside_and_the_rest_loads(damage):
    backend = with_games(game_after("e4"), game_after("d4", id="two"))
    damaged = backend.items[KEY] = damage(backend.items[KEY])
    store = tab(backend)
    assert [summary.id for summary in store.last_profile().games.summaries()] == ["two"]
    assert [text for key, text in backend.items.items() if key.startswith("kibitz:damaged:")] == [damaged]
    assert "set aside" in store.records.problems[0]


def test_a_damaged_record_is_not_overwritten_even_when_there_is_no_room_to_move_it():
    backend = MemoryBackend({"kibitz:doc:main:settings": "x" * 400}, limit=500)
    profile = (store := tab(backend)).last_profile()
    profile.document("settings").set("sound", False)
    assert backend.items == {"kibitz:doc:main:settings": "x" * 400}
    assert not profile.settings.sound
    assert "no room to set it aside" in store.records.problems[0]


def test_a_newer_versions_data_is_left_alone():
    items = {KEY: "2:anything", "kibitz:doc:main:settings": "17:else", "another-page": "its own"}
    store = tab(backend := MemoryBackend(dict(items)))
    profile = store.last_profile()
    assert profile.games.summaries() == []
    profile.document("settings").set("sound", False)
    profile.games.delete("one")
    assert backend.items == items
    assert "newer version" in store.records.problems[0]


def test_when_storage_is_full_games_stay_in_memory_until_there_is_room():
    backend = with_games(game_after("e4 e5 Nf3"), limit=360)
    store = tab(backend)
    games = store.last_profile().games
    games.save(game_after("d4", id="two"))
    assert "full" in store.records.problems[0]
    assert (games.ids(), library(backend).ids()) == (["one", "two"], ["one"])
    games.delete("one")
    assert sans(library(backend).load("two")) == "d4"


def test_two_tabs_that_move_in_one_game_both_keep_their_version():
    backend = with_games(game_after("e4"))
    tabs = [library(backend), library(backend)]
    games = [games.load("one") for games in tabs]
    for games_of_tab, game, reply in zip(tabs, games, ["e7e5", "c7c5"], strict=True):
        game.play(chess.Move.from_uci(reply), NOW)
        games_of_tab.save(game)
    fresh = library(backend)
    assert sorted(sans(fresh.load(id)) for id in fresh.ids()) == ["e4 c5", "e4 e5"]


def test_loading_updates_the_game_in_use_from_another_tab():
    backend = with_games(game_after("e4"))
    here, there = library(backend), library(backend)
    mine, theirs = here.load("one"), there.load("one")
    theirs.resign(chess.BLACK, NOW)
    there.save(theirs)
    assert here.load("one") is mine
    assert mine.result == Result(chess.WHITE, Reason.RESIGNATION)


def test_two_tabs_keep_each_others_settings_and_a_wrong_type_takes_the_default():
    backend = MemoryBackend()
    here, there = tab(backend).last_profile(), tab(backend).last_profile()
    assert here.settings.sound
    there.document("settings").update({"sound": False, "animation": "no"})
    here.document("settings").set("board_theme", "blue")
    assert (there.settings.sound, there.settings.board_theme, there.settings.animation) == (
        False,
        "blue",
        True,
    )


async def test_profiles_are_separate():
    store = tab(MemoryBackend())
    first, second = store.last_profile(), store.create_profile("Second")
    first.games.save(game_after("e4"))
    second.games.save(game_after("d4"))
    second.document("settings").set("sound", False)
    assert first.settings.sound
    await store.delete_profile(second.id)
    assert (store.profile_names(), first.games.ids(), second.games.ids()) == (
        {"main": "Player"},
        ["one"],
        [],
    )


def test_what_waits_for_room_is_written_with_the_next_save():
    store = tab(backend := MemoryBackend(limit=0))
    store.last_profile().games.save(game_after("e4"))
    backend.limit = None  # as when another tab deletes games
    store.last_profile().document("settings").set("sound", False)
    assert (library(backend).ids(), store.records.unsaved) == (["one"], {})


def test_a_record_too_large_to_fit_does_not_keep_a_small_one_out():
    backend = with_games(game_after("e4 e5 Nf3"), limit=360)
    games, large = library(backend), game_after("c4", id="large")
    large.title = "x" * 500
    games.save(large)
    games.save(game_after("d4", id="small"))
    games.delete("one")
    assert library(backend).ids() == ["small"]


def test_changes_that_waited_for_room_do_not_overwrite_another_tabs():
    backend = with_games(game_after("e4"))

    def change(profile, reply, setting):
        game = profile.games.load("one")
        game.play(chess.Move.from_uci(reply), NOW)
        profile.games.save(game)
        profile.document("settings").set(setting, False)

    here, there = tab(backend).last_profile(), tab(backend).last_profile()
    backend.limit = 0
    change(here, "e7e5", "sound")
    backend.limit = None
    change(there, "c7c5", "animation")
    here.document("settings").set("premoves", False)
    fresh = tab(backend).last_profile()
    assert sorted(sans(fresh.games.load(id)) for id in fresh.games.ids()) == ["e4 c5", "e4 e5"]
    assert fresh.document("settings").entries() == {"sound": False, "animation": False, "premoves": False}


def test_a_damaged_list_of_profiles_hides_nobodys_games():
    second = tab(backend := MemoryBackend()).create_profile("Second")
    second.games.save(game_after("d4"))
    backend.items["kibitz:doc:profiles"] = backend.items["kibitz:doc:profiles"][:-5]
    store = tab(backend)
    assert store.profile_names() == {"main": "Player", second.id: "Recovered profile 1"}
    assert sans(store.profile(second.id).games.load("one")) == "d4"
    assert "set aside" in store.records.problems[0]
