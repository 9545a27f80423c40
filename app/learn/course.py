"""A course is a PGN collection, with one game for each chapter."""

import itertools
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import chess
import chess.pgn
from chess.pgn import Arrow

from app.game.goals import Goal
from app.game.tree import comment_text
from app.pgn import Entry, index_pgn, read_entry
from app.pgn.tokens import tokenize

ID_TAG = "ChapterId"

_LONGEST_TITLE = 100
# ChessBase's training question, in one language or several.
_QUESTION = re.compile(r'\[%tqu\s((?:"[^"]*+"|[^\]"])*+)\]')


class CourseError(Exception):
    """The message is a sentence for the user."""


def _tag(tags: Mapping[str, str], name: str) -> str:
    text = " ".join(tags.get(name, "").split())[:_LONGEST_TITLE]
    return text if text.strip("?") else ""


def titles_in(tags: Mapping[str, str], *, shares_event: bool = False) -> tuple[str, str]:
    """Those of the study and the chapter; either may be empty.

    Older studies have "Study: Chapter" as their Event, which no other chapter then shares.
    """
    event = _tag(tags, "Event")
    study, colon, chapter = event.partition(": ")
    players = " – ".join(filter(None, (_tag(tags, "White"), _tag(tags, "Black"))))
    if colon and players and shares_event:
        study, chapter = event, players
    return (
        _tag(tags, "StudyName") or (study if colon else ""),
        _tag(tags, "ChapterName") or (chapter if colon else players or event),
    )


def _question(command: re.Match[str]) -> str:
    fields = re.findall(r'"([^"]*)"', command[1])
    start = fields.index("En") + 1 if "En" in fields else int(bool(fields) and len(fields[0]) == 2)
    return "".join(fields[start : start + 1])


def words_of(node: chess.pgn.GameNode) -> str:
    before = node.starting_comments if isinstance(node, chess.pgn.ChildNode) else []
    comments = (_QUESTION.sub(_question, comment) for comment in (*before, *node.comments))
    # Lichess names a comment's author in a command of its own.
    return re.sub(r"\[%\w+[^\]]*\]\s*", "", comment_text(comments)).strip()


class Page(NamedTuple):
    words: str
    arrows: list[Arrow]


def pages_of(node: chess.pgn.GameNode) -> list[Page]:
    """A screen for each comment, where several have words. Otherwise there is one."""
    if len(node.comments) < 2 or (isinstance(node, chess.pgn.ChildNode) and node.starting_comments):
        return [Page(words_of(node), node.arrows())]
    pages: list[Page] = []
    for comment in node.comments:
        alone = chess.pgn.Game()
        alone.comments = [comment]
        words, arrows = words_of(alone), alone.arrows()
        if pages and not (words and pages[-1].words):  # Lichess gives the arrows a comment of their own
            words, arrows = pages[-1].words or words, pages.pop().arrows + arrows
        pages.append(Page(words, arrows))
    return pages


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
        is_asked = self.tags.get("ChapterMode") in ("gamebook", "conceal") or self._opening_question
        return Goal.SOLVE if is_asked else Goal.READ

    @property
    def _opening_question(self) -> chess.pgn.GameNode | None:
        """Where a training question stands before a side's first move. A later one is read in its place."""
        games = read_entry(self._entry).games if "[%tqu" in self._entry.movetext else []
        nodes = (node for game in games for node in (game, *game.variations[:1]))
        return next((node for node in nodes if any(map(_QUESTION.search, node.comments))), None)

    @cached_property
    def solver(self) -> chess.Color:
        if (side := self.tags.get("Orientation", "").lower()) in ("white", "black"):
            return side == "white"
        if "Goal" in self.tags or self.goal is not Goal.SOLVE or not self.game.variations:
            return self.game.turn()
        if asked := self._opening_question:
            return asked.turn()
        if self.tags.get("ChapterMode") == "gamebook":
            return not self.game.end().turn()  # a study's lesson ends on the pupil's move
        return {"1-0": chess.WHITE, "0-1": chess.BLACK}.get(self.game.headers["Result"], self.game.turn())

    @property
    def has_question(self) -> bool:
        """Whether the solver has moves in the main line, and none of them is a pass."""
        moves = list(self.game.mainline_moves())[self.game.turn() != self.solver :: 2]
        return bool(moves) and all(moves)

    @property
    def is_titled(self) -> bool:
        return bool(titles_in(self.tags)[1])

    @cached_property
    def outline(self) -> tuple[str, ...]:
        """The start and the moves as they are written, to know a chapter again."""
        moves = (token.text for token in tokenize(self._entry.movetext) if token.kind == "move")
        return self.tags.get("FEN", ""), *moves

    @property
    def teaches(self) -> list[str]:
        return self.tags.get("Teaches", "").split()

    @property
    def practice(self) -> str:
        """The theme of the puzzles to go on with."""
        return self.tags.get("Practice", "")

    @property
    def idea(self) -> str:
        """The heading under which it is listed."""
        return _tag(self.tags, "Idea")

    @property
    def fresh(self) -> tuple[str, int] | None:
        """The theme, or "any", and the rating of the puzzles that stand in for it on a repeat."""
        found = re.fullmatch(r"(\w+) ([0-9]{3,4})", self.tags.get("Fresh", ""))
        return (found[1], int(found[2])) if found else None

    @property
    def repertoire_side(self) -> chess.Color | None:
        """Whose repertoire its lines are offered for."""
        return {"white": chess.WHITE, "black": chess.BLACK}.get(self.tags.get("Repertoire", ""))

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
    """A chapter's id is in its tag or follows from its title, and so outlasts a change of order."""
    entries = [entry for entry in index_pgn(pgn) if isinstance(entry, Entry)]
    events = Counter(entry.tags.get("Event") for entry in entries)
    titles = [titles_in(each.tags, shares_event=events[each.tags.get("Event")] > 1) for each in entries]
    chapters: dict[str, Chapter] = {}
    for number, (entry, (_, title)) in enumerate(zip(entries, titles, strict=True), 1):
        name = titles_in(entry.tags)[1] or f"Chapter {number}"
        slug = "-".join(re.findall("[a-z0-9]+", name.lower())) or f"{zlib.crc32(name.encode()):x}"
        slug = stated if re.fullmatch("[a-z0-9.-]{1,120}", stated := entry.tags.get(ID_TAG, "")) else slug
        ids = itertools.chain([slug], (f"{slug}.{count}" for count in itertools.count(2)))
        free = next(each for each in ids if each not in chapters)
        chapters[free] = Chapter(free, title or f"Chapter {number}", entry)
    tags = entries[0].tags if entries else {}
    title = own_title or (titles[0][0] if titles else "")
    return Course(
        id, title, tuple(chapters.values()), _tag(tags, "Summary"), _tag(tags, "Section"), bool(own_title)
    )
