"""All the courses of one profile, and the way through them."""

import json
from functools import lru_cache

from app.core.assets import LoadAsset
from app.learn.course import Chapter, Course, read_course
from app.learn.own_courses import OwnCourses
from app.learn.progress import CourseProgress
from app.library.ratings import game_rating, knows_the_rules
from app.store.profiles import Profile

Place = tuple[Course, Chapter]
AFTER_THE_RULES = "mates"
_FOR_IMPROVERS = "before-you-move"
_IMPROVES_FROM, _SKIPS_THE_BASICS_FROM = 900, 1400  # ratings


@lru_cache(maxsize=1)
def _built_in(payload: bytes) -> tuple[Course, ...]:
    return tuple(read_course(id, pgn) for id, pgn in json.loads(payload).items())


class Catalogue:
    def __init__(self, profile: Profile, built_in: tuple[Course, ...]) -> None:
        self.progress = CourseProgress(profile)
        self.own = OwnCourses(profile)
        self.built_in = built_in
        self._rating = game_rating(profile).value
        self.skips_the_rules = knows_the_rules(profile)

    @classmethod
    async def load(cls, profile: Profile, load_asset: LoadAsset) -> "Catalogue":
        """Raises `AssetError`."""
        return cls(profile, _built_in(await load_asset("courses")))

    def course(self, id: str) -> Course | None:
        found = next((course for course in self.built_in if course.id == id), None)
        return found or next((course for course in self.own.all() if course.id == id), None)

    def find(self, course_id: str, chapter_id: str = "") -> Place | None:
        """With no chapter, the first that is not done, or else the first of all."""
        if (course := self.course(course_id)) is None or not course.chapters:
            return None
        chapter = course.chapter(chapter_id) if chapter_id else self.to_do(course) or course.chapters[0]
        return (course, chapter) if chapter else None

    def teaching(self, topic: str) -> Place | None:
        """Where there is a first lesson and an improver's, the one that suits the person."""
        places = [
            (course, each) for course in self.built_in for each in course.chapters if topic in each.teaches
        ]
        return places[-1 if self._rating >= _IMPROVES_FROM else 0] if places else None

    def next_up(self) -> Place | None:
        """The path goes on from the course last studied, so nobody is sent back to how a rook moves."""
        ids, latest = [course.id for course in self.built_in], self.progress.latest()[1]
        entrance = _FOR_IMPROVERS if self._rating >= _SKIPS_THE_BASICS_FROM else AFTER_THE_RULES
        first = ids.index(entrance) if self.skips_the_rules else 0
        start = ids.index(latest) if latest in ids else first
        own = self.course(latest) if latest and latest not in ids else None
        for course in filter(None, (own, *self.built_in[start:], *self.built_in[:start])):
            if chapter := self.to_do(course):
                return course, chapter
        return None

    @property
    def is_at_the_rules(self) -> bool:
        """Whether the path goes on in one of the courses that teach them."""
        ids, place = [course.id for course in self.built_in], self.next_up()
        return place is not None and place[0].id in ids[: ids.index(AFTER_THE_RULES)]

    def following(self, course: Course, chapter: Chapter) -> Place | None:
        if (index := course.chapters.index(chapter) + 1) < len(course.chapters):
            return course, course.chapters[index]
        later = () if course.is_own else self.built_in[self.built_in.index(course) + 1 :]
        return self.find(later[0].id) if later else None

    def due(self, now: float) -> list[Place]:
        return list(filter(None, (self.find(*ids) for ids in self.progress.due(now))))

    def to_do(self, course: Course) -> Chapter | None:
        done = self.progress.done_in(course)
        return next((chapter for chapter in course.chapters if chapter.id not in done), None)
