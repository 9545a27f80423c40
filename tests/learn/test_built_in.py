"""What needs no engine. `run.py tool courses.check` does the rest."""

import re
from itertools import groupby
from pathlib import Path

import pytest

from app.game.goals import Goal
from app.learn.course import pages_of, read_course, words_of
from app.learn.placements import placements
from app.learn.topics import TOPICS
from app.motifs.mates import find_mate_patterns
from app.motifs.themes import MATE_THEMES
from app.pgn import read_pgn
from app.wording.themes import THEMES
from tools.courses.files import course_texts

COURSES = [read_course(id, pgn) for id, pgn in course_texts().items()]
CHAPTERS = [chapter for course in COURSES for chapter in course.chapters]


def test_there_are_enough_chapters_and_all_read_cleanly():
    assert len(CHAPTERS) >= 120
    assert not [problem for pgn in course_texts().values() for problem in read_pgn(pgn).problems]
    assert all(course.title and course.summary and course.section for course in COURSES)
    assert all(chapter.tags["Goal"] == chapter.goal and words_of(chapter.game) for chapter in CHAPTERS)


def test_the_topics_are_those_that_chapters_teach():
    assert {topic for chapter in CHAPTERS for topic in chapter.teaches} == TOPICS


def test_every_mating_pattern_leads_to_puzzles_and_no_chapter_to_a_theme_that_is_not_offered():
    assert all(
        chapter.practice for course in COURSES if course.id == "patterns" for chapter in course.chapters
    )
    assert {chapter.practice for chapter in CHAPTERS} - {""} <= THEMES.keys()


@pytest.mark.parametrize(("pattern", "theme"), MATE_THEMES.items())
def test_a_named_mate_is_the_one_on_the_board(pattern, theme):
    for chapter in (chapter for chapter in CHAPTERS if theme in chapter.teaches):
        assert pattern in {found.pattern for found in find_mate_patterns(chapter.game.end().board())}


def test_no_square_is_named_before_notation_is_taught_or_where_placements_vary():
    before = COURSES[: [course.id for course in COURSES].index("notation")]
    varied = [chapter for chapter in CHAPTERS if chapter.goal.is_played_out]
    for chapter in (*varied, *(chapter for course in before for chapter in course.chapters)):
        nodes = [chapter.game]
        for node in nodes:
            nodes += node.variations
            assert not re.search(r"[a-h][1-8]|O-O", words_of(node)), chapter.title


def test_every_ending_has_four_legal_placements_or_more():
    for chapter in (chapter for chapter in CHAPTERS if chapter.goal in (Goal.WIN, Goal.DRAW, Goal.PROMOTE)):
        starts = [placement.start for placement in placements(chapter)]
        assert len({start.fen() for start in starts}) >= 4
        assert all(start.is_valid() for start in starts)


def nodes_in(chapter):
    nodes = [chapter.game]
    for node in nodes:
        nodes += node.variations
    return nodes


def screens_in(chapter):
    """An exercise shows the words on the pupil's move together with those on the reply."""
    for node in nodes_in(chapter):
        if chapter.goal is Goal.READ:
            yield from (page.words for page in pages_of(node))
        else:
            is_answered = node.parent and node.is_mainline() and node.turn() != chapter.solver and node.next()
            yield " ".join(map(words_of, [node, node.next()] if is_answered else [node])).strip()


@pytest.mark.parametrize("course", COURSES, ids=lambda course: course.id)
def test_a_screen_is_short_enough_for_a_phone(course):
    assert [words for chapter in course.chapters for words in screens_in(chapter) if len(words) > 160] == []


@pytest.mark.parametrize("course", COURSES, ids=lambda course: course.id)
def test_an_idea_is_explained_shown_and_practised_and_a_test_names_none(course):
    ideas = [(idea, list(chapters)) for idea, chapters in groupby(course.chapters, lambda each: each.idea)]
    assert len(ideas) == len(dict(ideas))
    for idea, chapters in ideas[:-1]:
        exercises = [chapter for chapter in chapters if chapter.goal is not Goal.READ]
        assert [chapter.goal for chapter in chapters[:2]] == [Goal.READ] * 2 and len(exercises) >= 6, idea
        answered = [
            each for each in exercises if any(words_of(n) for n in nodes_in(each) if not n.is_mainline())
        ]
        assert len(answered) + sum(each.goal.is_played_out for each in exercises) >= 5, idea
    assert ideas[-1][0] in ("", "Mixed test") and len(ideas[-1][1]) >= 4
    assert {chapter.fresh[0] for chapter in course.chapters if "Fresh" in chapter.tags} <= {*THEMES, "any"}


def test_the_chapters_of_the_last_release_keep_their_ids():
    released = set((Path(__file__).with_name("released_chapters.txt")).read_text().split())
    assert released <= {f"{course.id}/{chapter.id}" for course in COURSES for chapter in course.chapters}
