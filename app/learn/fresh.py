"""A puzzle in the place of an exercise, so that a repeat is not answered from memory."""

import random
from collections.abc import Sequence

import chess
import chess.pgn

from app.game.goals import Goal
from app.learn.course import Chapter, read_course
from app.learn.own_courses import as_chapter
from app.pgn import write_pgn
from app.train.puzzle import Puzzle
from app.wording.lessons import ANOTHER_POSITION

_CHOICE = 25  # puzzles, those nearest in rating


def fresh_chapter(chapter: Chapter, puzzles: Sequence[Puzzle], rng: random.Random) -> Chapter:
    """The chapter itself, if no puzzle has its theme."""
    theme, rating = chapter.fresh or ("", 0)
    fitting = [puzzle for puzzle in puzzles if theme in ("any", *puzzle.themes)]
    if not (nearest := sorted(fitting, key=lambda puzzle: abs(puzzle.rating - rating))[:_CHOICE]):
        return chapter
    puzzle, game = rng.choice(nearest), chess.pgn.Game()
    game.setup(puzzle.board())
    game.add_line(puzzle.line())
    game.comments = [] if theme == "any" else [ANOTHER_POSITION]
    text = write_pgn(as_chapter(game, chapter.title, Goal.SOLVE, not game.turn()))
    return read_course("", text).chapters[0]
