"""From a pupil's tries to the teacher's table."""

import json
import random

import chess
import pytest

from app.controllers.learn.homework import receive_results
from app.learn import codes
from app.learn.catalogue import Catalogue
from app.learn.course import CourseError
from app.learn.own_courses import OwnCourses
from app.learn.progress import CourseProgress
from app.learn.pupils import Pupils
from app.learn.reports import Answers, read_reports
from app.learn.sheets import chapter_problems
from tests.learn.test_lessons import lesson_in
from tests.tab import Tab, play, wait

CHAPTERS = [
    f'[ChapterName "{title}"]\n[Goal "solve"]\n\n{moves} *\n\n'
    for title, moves in {"One": "1. e4", "Two": "1. d4", "Three": "1. c4 e5 2. g3"}.items()
]


class Pupil(Tab):
    def __init__(self):
        super().__init__()
        self.id = OwnCourses(self.profile).add("Week 1", CHAPTERS)

    async def solve(self, chapter, *tries):
        lesson = await lesson_in(self, self.id, chapter)
        for each in tries:
            lesson.hint() if each == "hint" else play(lesson.board, each)
            await wait(3)
        return lesson

    def code(self, name="Ann"):
        return Answers(self.profile).report(OwnCourses(self.profile).all()[0], name, self.store.new_id).code()


def rows(teacher):
    def cell(answer):
        moves = [board.root().san(board.peek()) for board in answer.wrong_boards()]
        return " ".join([answer.outcome.value if answer.outcome else "-", *moves])

    [table] = Pupils(teacher.profile).tables()
    return [(each.pupil, *(cell(each.answers[key][1]) for key in table.exercises)) for each in table.reports]


async def test_results_fill_the_table_count_once_and_a_later_one_replaces():
    pupil, teacher = Pupil(), Tab()
    await pupil.solve("one", "e4")
    assert not (await pupil.solve("two", "hint", "d4")).ends_homework
    first = pupil.code()
    assert (await pupil.solve("three", "c4", "h4", "a4", "h4", "g3")).ends_homework
    second = pupil.code()
    for _ in range(2):
        assert receive_results(teacher, f"Here it is:\n{first[:30]}\n{first[30:]} see you") == ""
    assert rows(teacher) == [("Ann", "solved", "hinted", "-")] and "Already" in teacher.said
    receive_results(teacher, f"{second} and {first}")
    assert (
        rows(teacher.reloaded()) == [("Ann", "solved", "hinted", "failed h4 a4")] and "later" in teacher.said
    )


async def test_two_pupils_of_one_name_each_have_a_row():
    teacher = Tab()
    receive_results(teacher, Pupil().code() + Pupil().code())
    assert len(rows(teacher)) == 2


async def test_leaving_after_a_hint_is_a_try_and_starting_afresh_forgets_all():
    pupil = Pupil()
    await pupil.solve("one", "hint")
    lesson = await pupil.solve("one", "e4")
    progress = CourseProgress(pupil.profile)
    assert progress.answers.of(lesson.course, lesson.chapter).written() == ["solved", 2, []]
    undo = progress.start_afresh(lesson.course)
    assert not (progress.done_in(lesson.course) or progress.answers.tried_in(lesson.course))
    undo()
    assert progress.done_in(lesson.course) == {"one"} and progress.answers.tried_in(lesson.course) == 1


async def test_a_damaged_code_is_named_and_the_others_are_taken():
    teacher, code = Tab(), Pupil().code()
    assert "cut off" in receive_results(teacher, code[:-9])
    assert "not a whole code" in receive_results(teacher, "KibitzResult")
    assert "more than Kibitz ever" in receive_results(teacher, codes.pack(codes.RESULT_PREFIX, " " * 10**7))
    assert not Pupils(teacher.profile).tables()
    assert "1 of the 2 codes" in receive_results(teacher, f"{code[:40]}. {code}") and len(rows(teacher)) == 1


@pytest.mark.parametrize("seed", range(5))
async def test_whatever_a_code_holds_it_is_refused_in_words_or_kept_within_limits(seed):
    rng, pupil = random.Random(seed), Pupil()
    await pupil.solve("one", "h4")
    odd = [None, -1, 1e308, float("inf"), "", "x" * 9000, "\u202e<b>\n", "\ud800", [], {}, [[]], True]

    def spoilt(value):
        if isinstance(value, dict | list) and value and rng.random() < 0.85:
            key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = spoilt(value[key])
            return value
        return rng.choice(odd)

    for _ in range(60):
        teacher, written = Tab(), read_reports(pupil.code())[0].written()
        problem = receive_results(teacher, codes.pack(codes.RESULT_PREFIX, json.dumps(spoilt(written))))
        tables = Pupils(teacher.profile).tables()
        assert bool(problem) != bool(tables)
        assert not tables or (rows(teacher) and len(str(tables)) < 1500 and tables[0].course.isprintable())


async def test_the_teacher_sets_the_side_that_solves():
    pupil = Pupil()
    own = OwnCourses(pupil.profile)
    with pytest.raises(CourseError, match="Black has no move"):
        own.kept()[pupil.id].solved_by(0, chess.BLACK)
    own.put(pupil.id, own.kept()[pupil.id].solved_by(2, chess.BLACK))
    assert (await pupil.solve("three", "e5")).is_solved


async def test_a_worksheet_gives_an_ending_its_goal_and_an_answer():
    tab = Tab()
    course = (await Catalogue.load(tab.profile, tab.platform.load_asset)).course("pawns")
    problem = await anext(chapter_problems([course.chapter("take-the-opposition")], tab.analyst))
    assert problem.question.startswith("Promote a pawn with White.") and problem.answer.startswith("1. Ke5")
