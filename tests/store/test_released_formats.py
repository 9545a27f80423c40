"""What a released version stored must open, whole, for ever."""

import json
from pathlib import Path

import chess
import pytest

from app.controllers.profile.profiles import games_of
from app.game.clock import TimeControl
from app.game.result import Reason, Result
from app.learn.own_courses import OwnCourses
from app.learn.progress import CourseProgress
from app.learn.repertoire.repertoire import Repertoire
from app.library.drafts import Drafts
from app.library.ratings import game_rating, game_ratings
from app.peer import by_link
from app.pgn.convert import to_pgn
from app.review import Grade, load_review
from app.sites.games.accounts import Accounts
from app.store.backup import read_backup
from app.store.envelope import VERSION
from app.store.restoring import Restore
from app.train.history import History
from app.train.repeats import Repeats
from tests.tab import Tab
from tools.driver import Saves

FIXTURES = Path(__file__).with_name("fixtures")


def test_every_version_has_a_fixture():
    assert {path.stem for path in FIXTURES.iterdir()} == {f"version-{n}" for n in range(1, VERSION + 1)}


def test_version_1_opens_whole():
    saves = Saves(items=json.loads((FIXTURES / "version-1.json").read_text()))
    store, profile = saves.store, saves.profile
    games = {
        " ".join(ply.san for ply in game.plies): game for game in map(profile.games.load, profile.games.ids())
    }
    assert set(games) == {"e4 e5 Nf3 Nc6 Ba6 bxa6", "O-O", "d4 d5", "f3"}

    played = games["e4 e5 Nf3 Nc6 Ba6 bxa6"]
    assert (played.black.level, played.result) == ("easy", Result(chess.BLACK, Reason.RESIGNATION))
    assert (played.time_control, played.plies[-1].clock) == (TimeControl(300, 3), 306)
    review = load_review(played)
    assert review.is_complete
    assert review.move(5).grade is Grade.BLUNDER
    assert games["O-O"].title == "A rook ending"
    assert "{ solid } ( 1. c4 )" in str(to_pgn(games["d4 d5"]))
    assert by_link.has_letter(games["f3"])

    assert [encounter.score for encounter, _ in game_ratings(profile)] == [0]
    assert len(History(profile).changes()) == 1
    assert [due > 0 for due, _ in Repeats(profile).queue()] == [True, True]
    assert Drafts(profile, store.now, store.new_id).last().tree.board.peek().uci() == "e7e5"
    assert not profile.settings.sound
    themes = {name: store.profile(id).settings.board_theme for id, name in store.profile_names().items()}
    assert themes == {"Player": "wood", "Second": "blue"}
    assert store.records.problems == []


async def test_a_version_2_backup_opens_whole():
    tab = Tab()
    restore = Restore(tab.store, read_backup(FIXTURES.with_name("backup-version-2.json").read_bytes()))
    assert [step async for step in restore.steps()] and restore.is_whole
    (study,) = await tab.library.collections.all()
    chapters = [await tab.library.load(game.id) for game in await tab.library.chapters(study.id)]
    assert [(game.title, game.plies[0].san) for game in chapters] == [("First", "d4"), ("Second", "c4")]
    assert (tab.profile.name, len(await tab.library.index())) == ("Ann", 3)
    assert len(tab.profile.document("large").entries()) == 202


@pytest.mark.parametrize("source", ["storage", "backup"])
async def test_what_the_second_release_stored_opens_whole_before_and_after_it_has_moved(source):
    tab, stored = Tab(), json.loads(FIXTURES.with_name(f"{source}-of-6569fb9.json").read_text())
    if source == "storage":
        tab.backend.items.update(stored["localStorage"])
        tab.database.items.update(stored["indexedDB"])
        assert len(await tab.puzzles.imported()) == 1
    else:
        restore = Restore(tab.store, read_backup(json.dumps(stored)))
        assert [step async for step in restore.steps()] and restore.is_whole
    for _ in range(2):
        profile = (tab := tab.reloaded()).profile
        await profile.load()
        history, (course,) = History(profile), OwnCourses(profile).all()
        assert (len(history.tries), history.rating.value, history.streak) == (230, 1998, 45)
        assert (game_rating(profile).value, len(Repeats(profile).queue())) == (1200, 6)
        assert [each.title for each in course.chapters if CourseProgress(profile).is_done(course, each)] == [
            "Centre"
        ]
        assert CourseProgress(profile).is_done(course, course.chapters[1])
        assert len(Repertoire(profile, chess.WHITE).book().steps) == 3
        assert "a note" in str(Drafts(profile, tab.now, tab.store.new_id).last().tree.game)
        assert [each.name for each in Accounts(profile).all()] == ["ann"]
        counts = {name: len(await games_of(tab, id)) for id, name in tab.store.profile_names().items()}
        assert counts == {"Ann": 4, "Ben": 1} and not tab.store.records.problems
        for name in ("puzzle-history", "cards", "courses", "repertoire-white", "analyses"):
            await tab.store.pages.move(f"main:{name}")
