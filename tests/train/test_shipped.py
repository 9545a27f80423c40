import datetime
import random
from collections import Counter

import pytest

from app.analysis import line_themes
from app.motifs.line import PlayedLine
from app.train.choice import DIFFICULTIES, choose_puzzle, daily_puzzle
from app.train.exercise import LineExercise
from app.train.history import History
from app.train.puzzle import read_puzzles
from app.wording.solutions import lesson
from app.wording.themes import THEMES
from tools.paths import DATA
from tools.puzzles.ideas import line_ideas
from tools.puzzles.kinds import WANTED, kinds_of

PHASES = {"opening", "middlegame", "endgame"}


@pytest.fixture(scope="module")
def puzzles():
    return read_puzzles((DATA / "puzzles.csv").read_text(encoding="utf-8"))


def test_there_are_enough_of_every_kind(puzzles):
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 9000
    assert {theme for theme in THEMES if themes[theme] < 150} == set()
    kinds = Counter(kind for puzzle in puzzles for kind in kinds_of(puzzle))
    assert {kind for kind, count in WANTED.items() if kinds[kind] < count} == set()
    ratings = [puzzle.rating for puzzle in puzzles]
    assert (min(ratings), max(ratings)) == (600, 2400)
    assert min(Counter(rating // 300 for rating in ratings if rating < 2400).values()) >= 40


def test_every_line_is_legal_and_ends_with_the_solver(puzzles):
    for puzzle in puzzles:
        assert puzzle.is_mined and puzzle.board().is_valid()
        assert len(puzzle.line()) % 2 == 0


async def test_a_sample_can_be_solved_and_explained(puzzles):
    for puzzle in random.Random(1).sample(puzzles, 300):
        exercise, board = LineExercise(puzzle), puzzle.board()
        board.push(*exercise.lead_in)
        while solution := exercise.solution(board):
            judgement = await exercise.judge(board, solution[0])
            assert judgement.is_right and judgement.is_finished == (len(solution) == 1)
            for move in (solution[0], *judgement.replies):
                board.push(move)
        assert lesson(board)


def test_themes_agree_with_the_detectors(puzzles):
    """If this fails after a change to them, run `run.py tool puzzles.publish`."""
    for puzzle in random.Random(2).sample(puzzles, 300):
        assert set(puzzle.themes) - PHASES == line_themes(puzzle.board(), puzzle.moves) | line_ideas(
            PlayedLine(puzzle.board(), puzzle.moves)
        )


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_choice_by_difficulty(puzzles, profile, difficulty):
    chosen = choose_puzzle(puzzles, History(profile), random.Random(0), difficulty=difficulty)
    assert chosen.rating in DIFFICULTIES[difficulty].ratings


def test_a_year_of_daily_puzzles_has_no_repeat(puzzles):
    days = [datetime.date(2030, 1, 1) + datetime.timedelta(days) for days in range(0, 365, 7)]
    assert len({daily_puzzle(puzzles, day) for day in days}) == len(days)
    assert daily_puzzle(puzzles[::-1], days[0]) == daily_puzzle(puzzles, days[0])
