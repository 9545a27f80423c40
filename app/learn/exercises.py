"""From a chapter to the exercise that plays it."""

from app.game.goals import MOVE_GOALS, Goal
from app.learn.collecting import Collecting
from app.learn.course import Chapter
from app.learn.placements import Placement
from app.learn.play_out import PlayOut
from app.learn.solved_chapters import OneMove, StudyLine
from app.train.exercise import Exercise
from app.uci.interface import Engine


async def exercise_of(chapter: Chapter, placement: Placement, analyst: Engine) -> Exercise:
    """A chapter to read becomes one to solve. Raises `CourseError` and `EngineError`."""
    goal = chapter.goal
    if goal.is_played_out:
        ending = PlayOut(analyst, goal, placement, chapter.move_limit)
        await ending.prepare()
        return ending
    if goal is Goal.COLLECT:
        return Collecting(chapter)
    if goal in MOVE_GOALS:
        return OneMove(chapter, goal)
    return StudyLine(chapter, placement.solver, analyst if goal is Goal.BEST else None)
