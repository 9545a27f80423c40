"""Which chapters are done, and when finished endgames return."""

from collections.abc import Callable

from app.learn.course import Chapter, Course
from app.learn.reports import Answers
from app.store.profiles import Profile
from app.train.exercise import Outcome
from app.train.schedule import Schedule


def _key(course: Course, chapter: Chapter) -> str:
    return f"{course.id}/{chapter.id}"


class CourseProgress:
    def __init__(self, profile: Profile) -> None:
        self._done = profile.document("lessons")  # when each chapter was last finished
        self._schedule = Schedule(profile.document("lesson-schedule"))
        self.answers = Answers(profile)
        self.keys = (self._done.key, self._schedule.key, self.answers.key)

    def is_done(self, course: Course, chapter: Chapter) -> bool:
        return self._done.get(_key(course, chapter)) is not None

    def done_in(self, course: Course) -> set[str]:
        """The ids of its finished chapters."""
        done = self._done.entries()
        return {chapter.id for chapter in course.chapters if _key(course, chapter) in done}

    def finish(self, course: Course, chapter: Chapter, now: float) -> None:
        self._done.set(_key(course, chapter), round(now))

    def start_afresh(self, course: Course) -> Callable[[], object]:
        """Gives the function that undoes it."""
        keys = [_key(course, chapter) for chapter in course.chapters]
        undoings = self._done.remove(keys), self._schedule.forget(keys), self.answers.forget(course)
        return lambda: [undo() for undo in undoings]

    def latest(self) -> tuple[float, str]:
        """When a chapter was last finished, and the id of its course; 0 and "" before the first."""
        times = self._done.parsed(lambda _, time: float(time))
        now = self._done.now() + 1  # a later time came from a clock that ran ahead
        return max(
            ((time if time <= now else 1, key.partition("/")[0]) for key, time in times.items()),
            default=(0, ""),
        )

    def schedule(self, course: Course, chapter: Chapter, outcome: Outcome, now: float) -> float:
        """Gives the time when it returns."""
        return self._schedule.record(_key(course, chapter), outcome, now)

    def last_repeated(self) -> float:
        return self._schedule.last_seen()

    def due(self, now: float) -> list[tuple[str, str]]:
        """The ids of course and chapter, longest overdue first."""
        times = self._schedule.due_times().items()
        due = sorted((time, key.partition("/")) for key, time in times if time is not None and time <= now)
        return [(course, chapter) for _, (course, _, chapter) in due]
