"""The courses that a person has made, imported or been sent."""

import copy
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import chess
import chess.pgn

from app.game.goals import Goal
from app.learn.course import Chapter, Course, CourseError, read_course, titles_in
from app.pgn import read_pgn, write_pgn
from app.store.profiles import Profile

MOST_CHAPTERS = 500
_MOST_CHARACTERS = 1_000_000  # of one course; they share localStorage with the games


@dataclass(frozen=True)
class Kept:
    """A course as it is stored: its title, and the PGN of each chapter."""

    title: str
    chapters: tuple[str, ...]

    def without(self, index: int) -> "Kept":
        return Kept(self.title, (*self.chapters[:index], *self.chapters[index + 1 :]))

    def retitled(self, index: int, title: str, place: int) -> "Kept":
        """With one chapter renamed, and moved to `place`."""
        renamed = [write_pgn(as_chapter(game, title)) for game in read_pgn(self.chapters[index]).games]
        others = self.without(index).chapters
        return Kept(self.title, (*others[:place], *renamed, *others[place:]))


def _kept(_: str, value: Any) -> Kept:
    return Kept(str(value["title"]), tuple(map(str, value["chapters"])))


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


def title_of(games: Sequence[chess.pgn.Game], otherwise: str) -> str:
    return (titles_in(games[0].headers)[0] if games else "") or otherwise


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
        """Gives its id. The same course twice is kept once. Raises `CourseError`."""
        if not chapters:
            raise CourseError("There is no chapter in this.")
        id = "own-" + hashlib.sha256("".join([title, *chapters]).encode()).hexdigest()[:10]
        if id not in self.kept():
            self.put(id, Kept(title, tuple(chapters)))
        return id

    def append(self, id: str, chapter: str) -> None:
        """Raises `CourseError`."""
        if (kept := self.kept().get(id)) is None:
            raise CourseError("That course has been deleted.")
        self.put(id, Kept(kept.title, (*kept.chapters, chapter)))

    def put(self, id: str, course: Kept) -> None:
        """Raises `CourseError`."""
        if len(course.chapters) > MOST_CHAPTERS or sum(map(len, course.chapters)) > _MOST_CHARACTERS:
            raise CourseError(f"A course holds at most {MOST_CHAPTERS} chapters and 1 MB of PGN.")
        self._document.set(id, {"title": course.title, "chapters": list(course.chapters)})

    def remove(self, id: str) -> None:
        self._document.set(id, None)


def write_course(title: str, chapters: Sequence[chess.pgn.Game]) -> str:
    """PGN that carries the course's title, under the tags that Lichess reads."""
    texts = []
    for number, game in enumerate(chapters, 1):
        chapter = as_chapter(game, titles_in(game.headers)[1] or f"Chapter {number}")
        chapter.headers["StudyName"] = title
        if chapter.headers["Event"] == "?":
            chapter.headers["Event"] = f"{title}: {chapter.headers['ChapterName']}"
        texts.append(write_pgn(chapter))
    return "".join(texts)


def to_be_solved(chapter: Chapter) -> chess.pgn.Game:
    """Raises `CourseError`."""
    if chapter.goal is not Goal.READ or not chapter.has_question:
        return chapter.game
    game = from_position(chapter.game)
    game.headers.update(chapter.game.headers)
    for node in (game, *game.mainline()):
        if node.turn() == chapter.solver:
            node.set_arrows([])  # they would point at the answer
    return as_chapter(game, chapter.title, Goal.SOLVE, chapter.solver)
