"""A course is a PGN collection, with one game for each chapter."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import chess
import chess.pgn

from app.game.goals import Goal
from app.game.tree import comment_text
from app.pgn import Entry, index_pgn, read_entry

_LONGEST_TITLE = 100


class CourseError(Exception):
    """The message is a sentence for the user."""


def _tag(tags: Mapping[str, str], name: str) -> str:
    text = " ".join(tags.get(name, "").split())[:_LONGEST_TITLE]
    return text if text.strip("?") else ""


def titles_in(tags: Mapping[str, str]) -> tuple[str, str]:
    """Those of the study and the chapter; either may be empty. Older studies have "Study: Chapter"."""
    event = _tag(tags, "Event")
    study, colon, chapter = event.partition(": ")
    players = " – ".join(filter(None, (_tag(tags, "White"), _tag(tags, "Black"))))
    return (
        _tag(tags, "StudyName") or (study if colon else ""),
        _tag(tags, "ChapterName") or (chapter if colon else players or event),
    )


def words_of(node: chess.pgn.GameNode) -> str:
    before = node.starting_comments if isinstance(node, chess.pgn.ChildNode) else []
    # Lichess names a comment's author in a command of its own.
    return re.sub(r"\[%\w+[^\]]*\]\s*", "", comment_text([*before, *node.comments])).strip()


class Chapter:
    """Its tags are known at once. Its moves are read on first use."""

    def __init__(self, id: str, title: str, entry: Entry) -> None:
        self.id = id
        self.title = title
        self.tags = entry.tags
        self._entry = entry

    @cached_property
    def game(self) -> chess.pgn.Game:
        """Treat it as read-only. Raises `CourseError`."""
        reading = read_entry(self._entry)
        if not reading.games:
            raise CourseError(str(reading.problems[0]))
        return reading.games[0]

    @cached_property
    def goal(self) -> Goal:
        stated = self.tags.get("Goal", "").strip().lower()
        if stated in list(Goal):
            return Goal(stated)
        return Goal.SOLVE if self.tags.get("ChapterMode") in ("gamebook", "conceal") else Goal.READ

    @property
    def solver(self) -> chess.Color:
        if (side := self.tags.get("Orientation", "").lower()) in ("white", "black"):
            return side == "white"
        if "Goal" not in self.tags and self.goal is Goal.SOLVE and self.game.variations:
            return not self.game.end().turn()  # a study's lesson ends on the pupil's move
        return self.game.turn()

    @property
    def has_question(self) -> bool:
        """Whether the solver has a move in the main line."""
        return self.game.end().ply() - self.game.ply() > (self.game.turn() != self.solver)

    @property
    def teaches(self) -> list[str]:
        return self.tags.get("Teaches", "").split()

    @property
    def practice(self) -> str:
        """The theme of the puzzles to go on with."""
        return self.tags.get("Practice", "")

    @property
    def move_limit(self) -> int | None:
        stated = self.tags.get("Moves", "")
        return int(stated[:3]) or None if stated.isdecimal() else None

    @property
    def stars(self) -> chess.SquareSet:
        return chess.SquareSet(map(chess.parse_square, re.findall("[a-h][1-8]", self.tags.get("Stars", ""))))

    def node_after(self, moves: Iterable[chess.Move]) -> chess.pgn.GameNode | None:
        """None once the moves leave what the author wrote."""
        node: chess.pgn.GameNode = self.game
        for move in moves:
            if not node.has_variation(move):
                return None
            node = node.variation(move)
        return node


@dataclass(frozen=True)
class Course:
    id: str
    title: str
    chapters: tuple[Chapter, ...]
    summary: str = ""
    section: str = ""  # of the path
    is_own: bool = False

    def chapter(self, id: str) -> Chapter | None:
        return next((chapter for chapter in self.chapters if chapter.id == id), None)


def read_course(id: str, pgn: str, *, own_title: str = "") -> Course:
    """A chapter's id follows from its title, so that progress outlasts a change of order."""
    entries = [entry for entry in index_pgn(pgn) if isinstance(entry, Entry)]
    chapters, seen = [], Counter[str]()
    for number, entry in enumerate(entries, 1):
        title = titles_in(entry.tags)[1] or f"Chapter {number}"
        slug = "-".join(re.findall("[a-z0-9]+", title.lower())) or f"{zlib.crc32(title.encode()):x}"
        seen[slug] += 1
        chapters.append(Chapter(slug if seen[slug] == 1 else f"{slug}.{seen[slug]}", title, entry))
    tags = entries[0].tags if entries else {}
    title = own_title or titles_in(tags)[0]
    return Course(id, title, tuple(chapters), _tag(tags, "Summary"), _tag(tags, "Section"), bool(own_title))
