"""The courses that a person has made, imported or been sent."""

import copy
import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import chess
import chess.pgn

from app.core.positions import side_name
from app.game.fingerprint import short_hash
from app.game.goals import Goal
from app.learn.course import ID_TAG, Chapter, Course, CourseError, read_course
from app.pgn import write_pgn
from app.pgn.writer import write_tags
from app.store.profiles import Profile

MOST_CHAPTERS = 500
_MOST_CHARACTERS = 1_000_000  # of one course


def _tagged(chapter: str, name: str, value: str) -> str:
    rest = re.sub(rf'^\[{name} ".*"\]\n', "", chapter.lstrip(), flags=re.MULTILINE)
    tags, moves = re.split(r"^(?!\[\w+ )", rest, maxsplit=1, flags=re.MULTILINE)
    return f"{tags}{write_tags({name: value})}\n{moves.strip()}\n\n"


def _read(chapters: Sequence[str]) -> tuple[Chapter, ...]:
    return read_course("", "".join(chapters)).chapters


def _with_ids(chapters: Sequence[str]) -> tuple[str, ...]:
    """Progress goes by a chapter's id, so that must not follow its title or its place."""
    if len(read := _read(chapters)) != len(chapters):
        return tuple(chapters)
    return tuple(_tagged(text, ID_TAG, each.id) for text, each in zip(chapters, read, strict=True))


@dataclass(frozen=True)
class Kept:
    """A course as it is stored: its title, and the PGN of each chapter."""

    title: str
    chapters: tuple[str, ...]

    def without(self, index: int) -> "Kept":
        return Kept(self.title, (*self.chapters[:index], *self.chapters[index + 1 :]))

    def retitled(self, index: int, title: str, place: int) -> "Kept":
        """With one chapter renamed, and moved to `place`."""
        renamed, others = _tagged(self.chapters[index], "ChapterName", title), self.without(index).chapters
        return Kept(self.title, (*others[:place], renamed, *others[place:]))

    def solved_by(self, index: int, side: chess.Color) -> "Kept":
        """Raises `CourseError` if that leaves the chapter with no move to find."""
        text = _tagged(self.chapters[index], "Orientation", chess.COLOR_NAMES[side])
        if (chapter := _read([text])[0]).goal.needs_moves and not chapter.has_question:
            raise CourseError(f"{side_name(side)} has no move to find in this chapter.")
        return Kept(self.title, (*self.chapters[:index], text, *self.chapters[index + 1 :]))

    def updated(self, texts: Sequence[str]) -> "Kept | None":
        """With a later version's chapters: known ones are replaced, new ones added, and none is removed.

        None if they are those of another course, or the same ones set as another kind of task.
        """
        old, new = _read(self.chapters), _read(texts)
        twins = _twins(old, new)
        is_recast = any(old[place].goal is not new[number].goal for number, place in twins.items())
        if not twins or is_recast or (len(old), len(new)) != (len(self.chapters), len(texts)):
            return None
        slots, after, taken = [[text] for text in ("", *self.chapters)], 0, {each.id for each in old}
        for number, text in enumerate(texts):
            if (place := twins.get(number)) is not None:
                slots[after := place + 1][0] = _tagged(text, ID_TAG, old[place].id)
            else:
                slots[after].append(_with_own_id(text) if new[number].id in taken else text)
        return Kept(self.title, tuple(text for slot in slots for text in slot if text))


def _twins(old: Sequence[Chapter], new: Sequence[Chapter]) -> dict[int, int]:
    """For each new chapter that is a version of an old one, the place of that."""
    signs: tuple[Callable[[Chapter], object], ...] = (
        lambda each: each.tags.get("ChapterURL"),
        lambda each: (each.title, each.outline),
        lambda each: each.outline,
        lambda each: each.is_titled and (each.title, each.outline[:2]),
    )
    twins: dict[int, int] = {}
    for sign in signs:
        free = {sign(each): place for place, each in enumerate(old) if place not in twins.values()}
        for number, each in enumerate(new):
            if number not in twins and (key := sign(each)) and key in free:
                twins[number] = free.pop(key)
    return twins


def _with_own_id(chapter: str) -> str:
    """One that no other chapter of that title gets, on any device."""
    return _tagged(chapter, ID_TAG, f"{_read([chapter])[0].id}-{short_hash(chapter)[:4]}")


def _kept(_: str, value: Any) -> Kept:
    return Kept(str(value["title"]), _with_ids(tuple(map(str, value["chapters"]))))


def as_chapter(
    game: chess.pgn.Game, title: str, goal: Goal | None = None, solver: chess.Color | None = None
) -> chess.pgn.Game:
    """The game under new tags. It shares its moves with `game`, so write it and change nothing."""
    chapter = copy.copy(game)
    chapter.headers = game.headers.copy()
    chapter.headers["ChapterName"] = title
    if goal:
        chapter.headers["Goal"] = goal.value
        chapter.headers.pop("ChapterMode", None)
    if goal is Goal.SOLVE:
        chapter.headers["ChapterMode"] = "gamebook"  # Lichess's name for it
    if solver is not None:
        chapter.headers["Orientation"] = chess.COLOR_NAMES[solver]
    return chapter


def from_position(node: chess.pgn.GameNode) -> chess.pgn.Game:
    """A game that starts at this node, with all that follows it."""
    game = chess.pgn.Game()
    game.setup(node.board().copy(stack=False))
    # A review's remark on the move before would give the answer away.
    game.comments = [comment for comment in node.comments if "[%review" not in comment]
    waiting: list[tuple[chess.pgn.GameNode, chess.pgn.GameNode]] = [(node, game)]
    while waiting:
        old, new = waiting.pop()
        for child in old.variations:
            twin = new.add_variation(child.move, nags=child.nags)
            twin.comments, twin.starting_comments = list(child.comments), list(child.starting_comments)
            waiting.append((child, twin))
    return game


class OwnCourses:
    def __init__(self, profile: Profile) -> None:
        self._document = profile.document("courses")
        self.key = self._document.key

    def kept(self) -> dict[str, Kept]:
        return self._document.parsed(_kept)

    def all(self) -> list[Course]:
        return [
            read_course(id, "".join(kept.chapters), own_title=kept.title) for id, kept in self.kept().items()
        ]

    def add(self, title: str, chapters: Sequence[str]) -> str:
        """Gives its id. Another version of a course that is here updates that one. Raises `CourseError`."""
        if not chapters:
            raise CourseError("There is no chapter in this.")
        id = "own-" + hashlib.sha256("".join([title, *chapters]).encode()).hexdigest()[:10]
        kept = self.kept()
        for known in [id] if id in kept else [each for each in kept if kept[each].title == title]:
            if updated := kept[known].updated(chapters):
                self.put(known, updated)
                return known
        course = kept.get(id, Kept(title, ()))  # all that it came with may have been replaced since
        self.put(id, Kept(course.title, (*course.chapters, *chapters)))
        return id

    def append(self, id: str, chapter: str) -> None:
        """Raises `CourseError`."""
        if (kept := self.kept().get(id)) is None:
            raise CourseError("That course has been deleted.")
        self.put(id, Kept(kept.title, (*kept.chapters, _with_own_id(chapter))))

    def put(self, id: str, course: Kept) -> None:
        """Raises `CourseError` if that makes it too large. A restore may have done so already."""
        old = self.kept().get(id, Kept("", ()))
        is_large = len(course.chapters) > MOST_CHAPTERS or sum(map(len, course.chapters)) > _MOST_CHARACTERS
        if is_large and len(course.chapters) > len(old.chapters):
            raise CourseError(f"A course holds at most {MOST_CHAPTERS} chapters and 1 MB of PGN.")
        if course != old:
            self._document.set(id, {"title": course.title, "chapters": list(course.chapters)})

    def remove(self, id: str) -> None:
        self._document.set(id, None)


def write_course(title: str, chapters: Sequence[chess.pgn.Game]) -> str:
    """Of games made by `as_chapter`. The titles go under the tags that Lichess reads."""
    texts = []
    for game in chapters:
        chapter = as_chapter(game, game.headers["ChapterName"])
        chapter.headers["StudyName"] = title
        chapter.headers.pop(ID_TAG, None)
        if chapter.headers["Event"] == "?":
            chapter.headers["Event"] = f"{title}: {chapter.headers['ChapterName']}"
        texts.append(write_pgn(chapter))
    return "".join(texts)
