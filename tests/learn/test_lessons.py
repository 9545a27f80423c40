import chess
import pytest
from chess.engine import Cp, PovScore

from app.controllers.learn.lesson import LessonController
from app.controllers.train.today import make_planner
from app.game.goals import Goal
from app.habits.workout import Item, Kind
from app.learn import codes
from app.learn.catalogue import Catalogue
from app.learn.course import CourseError, read_course
from app.learn.homework import to_be_solved
from app.learn.own_courses import OwnCourses, write_course
from app.learn.progress import CourseProgress
from app.learn.repertoire.repertoire import Repertoire
from app.learn.sheets import Diagram, chapter_problems, game_blocks, mistake_problems
from app.library.ratings import set_starting_rating
from app.train.puzzle import Puzzle
from app.train.repeats import Card, GameMistake
from app.uci.interface import Line, SearchResult
from tests.tab import Tab, play, wait
from tests.train.examples import FORK

STUDY = """[Event "Club night: The trap"]
[ChapterMode "gamebook"]

{Watch f7.} 1. e4 e5 {Good.} (1... f6 {That opens your king.} 2. d4) (1... c5! {Fine too.})
2. Qh5 {[%anno "A coach", coach] What is attacked?} Nc6 {Safe.} *

[Event "Club night: A game"]

{Read this. [%cal Ge2e4]} 1. e4 {A start.} e5 (1... c5 {Sharper.}) 2. Nf3 *
"""


async def lesson_in(tab, course, chapter=""):
    catalogue = await Catalogue.load(tab.profile, tab.platform.load_asset)
    lesson = LessonController(tab, tab.enter(), catalogue, catalogue.find(course, chapter))
    await wait(5)
    return lesson


async def next_up(tab):
    return [each.id for each in (await Catalogue.load(tab.profile, tab.platform.load_asset)).next_up()]


def due_endgames(profile, now):
    return len(CourseProgress(profile).due(now))


async def moves(lesson, sans):
    for san in sans.split():
        play(lesson.board, san)
        await wait(5)


def sure_of_white(tab):
    """The analyst takes White to be winning, always. With a lone pawn, only the table can say otherwise."""

    async def search(board, limit, root_moves=(), **_):
        move = next(iter(root_moves or board.legal_moves))
        return SearchResult(move, (Line(PovScore(Cp(900), chess.WHITE), (move,), 1),))

    tab.engines[0].search = search


async def test_a_child_can_finish_the_first_courses_by_following_arrows():
    tab = Tab()
    while (up := await next_up(tab))[0] != "mates":
        lesson = await lesson_in(tab, *up)
        while not lesson.is_finished:
            if lesson.is_reading:
                lesson.read_on()
                continue
            lesson.attempt.hint()
            lesson.board.play(lesson.attempt.exercise.solution(lesson.attempt.played)[0])
            await wait(5)
            assert not lesson.is_wrong, up
    assert (await next_up(tab.reloaded()))[0] == "mates"


async def test_stars_go_as_they_are_reached_and_a_dead_end_is_taken_back():
    lesson = await lesson_in(Tab(), "pieces", "the-pawn-s-first-move")
    assert not lesson.board.position.kings
    await moves(lesson, "c3 c4")
    assert list(lesson.stars) == [chess.F4, chess.F5]
    await moves(lesson, "f4")
    assert lesson.headline == "Get the star."
    await moves(lesson, "f5")
    assert lesson.is_solved
    assert lesson.words == "You took 4 moves. It can be done in 3."
    lesson = await lesson_in(Tab(), "captures", "pawns-take-on-a-slant")
    await moves(lesson, "d4")
    assert lesson.is_wrong
    assert lesson.board.position.piece_at(chess.D3)


async def test_any_move_that_reaches_the_goal_is_accepted():
    for course, chapter, san in (("check", "check", "Ra6+"), ("special", "promote-and-mate", "c8=R#")):
        lesson = await lesson_in(Tab(), course, chapter)
        await moves(lesson, san)
        assert lesson.is_solved


async def test_a_study_is_played_as_it_is():
    tab = Tab()
    id = OwnCourses(tab.profile).add("Club night", [STUDY])
    lesson = await lesson_in(tab, id)
    assert (lesson.chapter.title, lesson.board.bottom, lesson.words) == ("The trap", chess.BLACK, "Watch f7.")
    await moves(lesson, "f6")
    assert lesson.words == "That opens your king."
    await moves(lesson, "e5")
    assert lesson.words == "Good. What is attacked?"
    assert lesson.board.cursor.sans == ["e4", "e5", "Qh5"]
    await moves(lesson, "Nc6")
    assert lesson.is_solved
    lesson.start()
    await wait()
    await moves(lesson, "c5")
    assert (lesson.is_solved, lesson.words) == (True, "Fine too.")

    lesson = await lesson_in(tab, id)
    assert lesson.is_reading
    await moves(lesson, "e4 d5")
    assert len(lesson.branches) == 2
    assert "does not go on" in tab.said
    lesson.start()
    await wait()
    assert not lesson.arrows
    await moves(lesson, "e4 Nf3")
    assert lesson.is_solved


async def test_seeing_the_answer_does_not_finish_a_chapter():
    tab = Tab()
    lesson = await lesson_in(tab, "patterns", "back-rank-mate")
    lesson.give_up()
    await wait()
    assert lesson.is_finished
    assert not CourseProgress(tab.profile).is_done(lesson.course, lesson.chapter)


async def test_an_ending_stops_at_the_spoiling_move_and_returns_once_it_is_finished():
    tab = Tab()
    sure_of_white(tab)
    lesson = await lesson_in(tab, "pawns", "run")
    await moves(lesson, "Kg2")
    assert lesson.is_stopped
    assert "catches the pawn" in lesson.words
    assert due_endgames(tab.profile, tab.now() + 10**8) == 0
    lesson.take_back()
    await moves(lesson, "a5 a6 a7 a8=Q")
    assert lesson.is_solved
    assert (due_endgames(tab.profile, tab.now()), due_endgames(tab.profile, lesson.returns_at)) == (0, 1)
    assert Item(Kind.ENDGAME) not in (await make_planner(tab, None)).daily(5)
    await wait(lesson.returns_at - tab.now())
    assert Item(Kind.ENDGAME) in (await make_planner(tab, None)).daily(5)
    first = lesson.attempt.exercise.start
    lesson.start(varied=True)
    assert lesson.board.position != first
    tab.enter()


@pytest.mark.parametrize(
    "tags", ['[Goal "castle"]', '[Goal "collect"]', '[Goal "win"]\n[FEN "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"]']
)
async def test_a_goal_that_cannot_be_reached_is_reported(tags):
    tab = Tab()
    text = tags.replace('"collect"]', '"collect"]\n[FEN "k7/8/8/8/8/8/8/B6K w - - 0 1"]\n[Stars "a2"]')
    lesson = await lesson_in(tab, OwnCourses(tab.profile).add("Broken", [f"{text}\n\n*"]))
    assert lesson.attempt is None
    assert lesson.problem


def test_a_shared_course_arrives_whole_and_to_be_solved():
    chapters = read_course("", STUDY).chapters
    code = codes.course_code(write_course("Homework <b>", [to_be_solved(each) for each in chapters]))
    assert code.isalnum()
    message = f"Try this: {codes.course_link('https://example.org/#play', code[:50])}\n{code[50:]} by Friday!"
    course = read_course("", codes.read_course_code(message))
    assert course.title == "Homework <b>"
    assert [(each.title, each.goal) for each in course.chapters] == [
        ("The trap", Goal.SOLVE),
        ("A game", Goal.SOLVE),
    ]
    assert course.chapters[0].solver == chess.BLACK
    assert not course.chapters[1].game.arrows()
    assert chapters[1].game.arrows()
    assert "Goal" not in chapters[1].game.headers
    for damaged in (code[:-9], code[:40] + code[41:], "KibitzCourse"):
        with pytest.raises(CourseError):
            codes.read_course_code(damaged)


async def test_own_courses_are_edited_kept_once_and_belong_to_a_profile():
    tab = Tab()
    own, texts = OwnCourses(tab.profile), ["1. e4 *\n\n", '[ChapterName "Two"]\n\n1. d4 *\n\n']
    id = own.add("Mine", texts)
    assert own.add("Mine", texts) == id
    own.put(id, own.kept()[id].retitled(1, "Второй", 0))
    assert [chapter.title for chapter in own.all()[0].chapters] == ["Второй", "Chapter 2"]
    assert not OwnCourses(tab.store.create_profile("Other")).all()
    with pytest.raises(CourseError):
        own.add("Large", texts * 300)


async def test_paper_keeps_answers_apart_from_questions():
    chapters = read_course("", STUDY).chapters
    problem = await anext(chapter_problems(chapters, None))
    assert (problem.board.turn, problem.question) == (chess.BLACK, "Watch f7.")
    assert problem.answer.replace("\xa0", " ").startswith(
        "1… e5 – Good. (1… f6 – That opens your king. 2. d4)"
    )
    diagrams = [block for block in game_blocks(chapters[1].game) if isinstance(block, Diagram)]
    assert [diagram.board.fen() for diagram in diagrams] == [chapters[1].game.end().board().fen()]


@pytest.mark.parametrize(("moves", "answer"), [(("e2e4", "e7e5"), "1... e5"), (("0000", "d2d4"), "1. d4")])
def test_a_worksheet_of_mistakes_shows_the_position_before_each(moves, answer):
    puzzle = Puzzle("drill", chess.STARTING_FEN, moves, 0, ())
    cards = [Card(puzzle), Card(puzzle, GameMistake("game", 1, False, "1. f3", "Rival"))]
    (problem,) = mistake_problems(cards)
    assert (problem.title, problem.answer, problem.board.turn) == ("Against Rival", answer, cards[1].solver)


@pytest.mark.parametrize(("rating", "course"), [(None, "pieces"), (500, "pieces"), (900, "mates")])
async def test_the_path_begins_after_the_rules_for_someone_who_plays(rating, course):
    tab = Tab()
    if rating:
        set_starting_rating(tab.profile, rating)
    assert (await next_up(tab))[0] == course


@pytest.mark.parametrize(("course", "place"), [("pieces", 0), ("tactics", -1)])
async def test_the_lesson_comes_before_the_puzzles_while_the_rules_are_being_learnt(course, place):
    tab = Tab()
    catalogue = await Catalogue.load(tab.profile, tab.platform.load_asset)
    catalogue.progress.finish(*catalogue.find(course), tab.now())
    assert (await make_planner(tab, None)).daily(10)[place] == Item(Kind.LESSON)


async def own_lesson(tab, text):
    return await lesson_in(tab, OwnCourses(tab.profile).add("Own", [text]))


async def test_each_comment_is_a_page_with_its_own_arrows_and_paragraphs_survive():
    text = "{One.\n\nMore. [%cal Ge2e4]} {Two.} {[%csl Rd4]} 1. e4 {Three.} {Four.} *"
    lesson, seen = await own_lesson(Tab(), text), []
    while True:
        seen.append((lesson.words, [arrow.pgn() for arrow in lesson.arrows]))
        if lesson.is_finished:
            break
        lesson.read_on()
    assert seen == [("One.\n\nMore.", ["Ge2e4"]), ("Two.", ["Rd4"]), ("Three.", []), ("Four.", [])]


async def test_the_first_comment_does_not_return_on_later_moves():
    lesson = await own_lesson(Tab(), '[Goal "solve"]\n\n{Take the centre.} 1. e4 e5 2. Nf3 *')
    assert lesson.words == "Take the centre."
    play(lesson.board, "e4")
    await wait(3)
    assert lesson.words == ""


async def test_a_repeat_is_a_fresh_puzzle_of_the_same_theme():
    tab = Tab()
    lesson = await own_lesson(tab, '[Goal "solve"]\n[Fresh "fork 900"]\n\n{Begin.} 1. e4 *')
    play(lesson.board, "e4")
    await wait(3)
    lesson.start(varied=lesson.is_varied_next)
    await wait(3)
    assert lesson.board.position.root().fen() == FORK.fen
    for move in FORK.line()[1::2]:
        lesson.board.play(move)
        await wait(3)
    assert lesson.is_solved


async def test_an_openings_lines_can_be_added_to_the_repertoire():
    lesson = await own_lesson(
        tab := Tab(), '[Repertoire "black"]\n\n{Lines.} 1. e4 c6 2. d4 (2. Nc3 d5) d5 *'
    )
    await lesson.add_to_repertoire()
    assert len(Repertoire(tab.profile, chess.BLACK).book().questions) == 3
