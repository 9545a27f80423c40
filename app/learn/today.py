"""What the day's plan needs to know of lessons and the repertoire."""

import chess

from app.learn.progress import CourseProgress
from app.learn.repertoire.repertoire import Repertoire, due_and_new, schedule_of
from app.store.profiles import Profile

NEW_MOVES_AT_A_TIME = 10


def due_repertoire(profile: Profile, now: float) -> int:
    """The moves that one rehearsal would ask for."""
    books = (Repertoire(profile, side).book() for side in chess.COLORS)
    counts = [due_and_new(book, schedule_of(profile), now) for book in books]
    return sum(len(due) for due, _ in counts) + min(NEW_MOVES_AT_A_TIME, sum(len(new) for _, new in counts))


def last_studied(profile: Profile) -> float:
    return CourseProgress(profile).latest()[0]


def last_endgame(profile: Profile) -> float:
    return CourseProgress(profile).last_repeated()


def last_rehearsed(profile: Profile) -> float:
    return schedule_of(profile).last_seen()
