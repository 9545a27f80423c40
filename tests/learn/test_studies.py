"""Studies, courses and daily games as people have them."""

import json
from pathlib import Path

import chess
import pytest

from app.controllers.learn.repertoire import import_lines
from app.game.goals import Goal
from app.game.pace import hasty_moves
from app.learn.course import read_course, words_of
from app.learn.homework import to_be_solved
from app.learn.own_courses import OwnCourses, write_course
from app.learn.progress import CourseProgress
from app.learn.repertoire.repertoire import Repertoire
from app.learn.repertoire.trees import tree_of
from app.learn.sheets import chapter_problems
from app.library.importing import Importer
from app.pgn import read_pgn, write_pgn
from app.pgn.convert import from_pgn
from tests.learn.test_lessons import lesson_in, moves
from tests.tab import Tab

CASES = json.loads(Path(__file__).with_name("studies.json").read_text())
UNFINISHED, FINISHED = CASES["finished game ignored after its unfinished export"]


def chapters_of(text):
    return [write_pgn(game) for game in read_pgn(text).games]


async def opened(text):
    tab = Tab()
    return await lesson_in(tab, OwnCourses(tab.profile).add("Course", chapters_of(text)))


async def repertoire_of(side, *texts):
    tab = Tab()
    for text in texts:
        await import_lines(tab, side, read_pgn(text).games)
    return str(tree_of(Repertoire(tab.profile, side).book(), "")), tab.said


@pytest.mark.parametrize(
    ("texts", "games"),
    [
        ([UNFINISHED, FINISHED], [(7, "1-0")]),
        ([UNFINISHED + FINISHED], [(7, "1-0")]),
        ([FINISHED, UNFINISHED], [(7, "1-0")]),
        ([UNFINISHED, UNFINISHED.replace("*", "0-1")], [(4, "0-1")]),
        ([UNFINISHED.replace("e5", "e5 {my note}"), FINISHED, FINISHED], [(4, None), (7, "1-0")]),
    ],
)
async def test_a_game_that_was_imported_unfinished_is_brought_up_to_date(texts, games):
    tab = Tab()
    for text in texts:
        await Importer(tab.library).add_text(text)
    assert (
        sorted((each.plies, each.result and each.result.score) for each in await tab.library.index()) == games
    )


def test_a_daily_game_is_not_blamed_on_the_clock():
    assert hasty_moves(from_pgn(read_pgn(CASES["daily game blamed on the clock"]).games[0], 0)) == {}


def test_chapters_that_share_an_event_are_named_by_their_players_and_keep_their_ids():
    course = read_course("", CASES["colon in Event gives every chapter one title"])
    assert course.title == "Openings for Life: The Caro"
    assert [(each.title, each.id) for each in course.chapters] == [
        ("Advance – Bishop out", "the-caro"),
        ("Exchange – Even pawns", "the-caro.2"),
    ]


async def test_export_markup_is_no_word():
    lesson = await opened(text := CASES["export markup shown as words"])
    lesson.read_on()
    assert lesson.words == "Take the centre (or try d4) first."
    assert lesson.words in (await repertoire_of(chess.WHITE, text))[0]


@pytest.mark.parametrize("german", ["", '"De","Geht es [sofort]?","","",'])
async def test_a_training_question_is_asked(german):
    lesson = await opened(CASES["ChessBase training question lost"].replace("%tqu ", f"%tqu {german}"))
    assert (lesson.words, lesson.attempt.exercise.solver) == ("Can White finish at once?", chess.WHITE)


async def test_a_hidden_move_chapter_asks_the_side_that_wins():
    lesson = await opened(CASES["hidden-move chapter asks for the losing side"])
    await moves(lesson, "Nc2+ Nxa1")
    assert lesson.is_solved


@pytest.mark.parametrize("tag", ["", '[ChapterMode "gamebook"]\n'])
async def test_nobody_is_asked_to_pass(tag):
    lesson = await opened(tag + CASES["null move asked for in a lesson"])
    assert lesson.is_reading and not lesson.can_quiz


async def test_every_note_reaches_the_repertoire_whole():
    other = "{At the start.} 1. g3 {Again.} ({Before.} 1. b3) *"
    pgn, _ = await repertoire_of(chess.WHITE, CASES["repertoire notes cut or lost"], other)
    assert all(
        words in pgn for words in ("Point 1:", "never castle long.", "At the start.", "Again.", "Before.")
    )


@pytest.mark.parametrize(
    ("side", "kept", "left"), [(chess.WHITE, "e4", "Slav"), (chess.BLACK, "d4", "Italian")]
)
async def test_a_chapter_for_the_other_side_is_left_out_and_named(side, kept, left):
    pgn, said = await repertoire_of(side, CASES["mixed-side study"])
    assert [node.san() for node in read_pgn(pgn).games[0].variations] == [kept] and f"“{left}”" in said


async def test_a_study_whose_board_was_never_turned_serves_black():
    assert "c6" in (await repertoire_of(chess.BLACK, '[Orientation "white"]\n\n1. e4 c6 *'))[0]


async def test_what_a_repertoire_cannot_take_or_now_has_twice_is_said():
    assert "“Morphy”" in (await repertoire_of(chess.WHITE, CASES["chapter from a FEN dropped silently"]))[1]
    _, said = await repertoire_of(chess.WHITE, *CASES["changed repertoire move stays right"])
    assert said.count("two moves of your own") == 1 and "3. Bc4 and 3. Bb5" in said


async def test_a_chapter_stays_done_through_updates_renaming_and_pasting_again():
    own, progress = OwnCourses(profile := Tab().profile), CourseProgress(profile)
    first, second = map(chapters_of, CASES["updated course loses progress"])

    def state():
        (course,) = own.all()
        return [each.title + "!" * progress.is_done(course, each) for each in course.chapters]

    id = own.add("Homework", first)
    progress.finish(course := own.all()[0], course.chapters[0], 1)
    own.add("Homework", second)
    assert state() == ["Centre!", "Queen pawn", "Flank"]
    own.put(id, own.kept()[id].retitled(0, "Flank", 2).without(0))
    assert state() == ["Flank", "Flank!"]
    own.add("Homework", first)
    assert state() == ["Flank", "Centre!", "Queen pawn"]


async def test_another_course_of_that_title_and_ones_own_as_homework_replace_nothing():
    own = OwnCourses(Tab().profile)
    own.add("Homework", chapters_of("{Play e4.} 1. e4 *"))
    own.add("Homework", chapters_of(write_course("Homework", [to_be_solved(own.all()[0].chapters[0])])))
    own.add("Homework", chapters_of("1. d4 *"))
    assert [[each.goal for each in course.chapters] for course in own.all()] == [
        [Goal.READ],
        [Goal.SOLVE],
        [Goal.READ],
    ]


async def test_the_end_of_a_side_line_is_not_the_end_of_the_chapter():
    lesson = await opened("1. e4 e5 (1... c5 2. Nf3) 2. Bc4 *")
    await moves(lesson, "e4 c5 Nf3")
    completed = []
    lesson.completed.connect(lambda: completed.append(lesson.board.position.peek().uci()))
    assert not lesson.is_finished
    for _ in range(2):
        lesson.read_on()
    assert completed == ["f1c4"]


async def test_homework_tells_no_move_before_it_is_found_and_loses_no_word():
    (chapter,) = read_course(
        "",
        '[FEN "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1"]\n\n'
        "{White wins material. The move is 1. Sc7+! Use the knight.} 1. Nc7+ {Good. Next comes Nxa8.} "
        "(1. Nf6+ {Only a check. Nc7+ was it.}) Kd7 {Now take on a8.} 2. Nxa8 *",
    ).chapters
    game = to_be_solved(chapter)
    *before, last = map(words_of, (game, game.variations[1], *game.mainline()))
    assert before == ["White wins material.", "Only a check.", "Good.", ""]
    assert last == "The move is 1. Sc7+! Use the knight. Next comes Nxa8. Now take on a8."
    assert (await anext(chapter_problems([chapter], None))).question == "White wins material."
