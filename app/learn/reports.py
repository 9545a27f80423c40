"""How a pupil did in a course: noted as they solve, and sent to the teacher as a code."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import chess

from app.core.shallow_json import load_json
from app.game.fingerprint import short_hash
from app.game.goals import Goal
from app.game.new_game import LONGEST_NAME
from app.learn import codes
from app.learn.course import Chapter, Course, CourseError
from app.learn.own_courses import MOST_CHAPTERS
from app.store.envelope import MALFORMED
from app.store.profiles import Profile
from app.train.exercise import Outcome

MOST_WRONG_MOVES = 5
MOST_CODES = 200  # in one text
_LONGEST_TITLE = 100
_MOST_BYTES = 400_000


@dataclass(frozen=True)
class Answer:
    """The `outcome` of the last of so many `tries`, and the wrong moves of all, each as FEN and UCI."""

    outcome: Outcome | None = None
    tries: int = 0
    wrong: tuple[tuple[str, str], ...] = ()

    @classmethod
    def read(cls, value: Any) -> "Answer":
        """Raises one of `MALFORMED`."""
        outcome, tries, wrong = value
        moves = tuple((str(fen)[:100], str(uci)[:5]) for fen, uci in wrong[:MOST_WRONG_MOVES])
        return cls(Outcome(outcome) if outcome else None, min(max(int(tries), 0), 999), moves)

    def written(self) -> list[Any]:
        return [self.outcome and self.outcome.value, self.tries, [list(move) for move in self.wrong]]

    def wrong_boards(self) -> list[chess.Board]:
        """Each with its wrong move played. What is no legal move is left out."""
        boards = []
        for fen, uci in self.wrong:
            try:
                board = chess.Board(fen)
                if board.push_uci(uci):
                    boards.append(board)
            except ValueError:
                continue
        return boards


@dataclass(frozen=True)
class Report:
    """`sender` tells pupils of one name apart. `answers` has a title and an answer by exercise."""

    pupil: str
    sender: str
    course: str
    sent: float
    answers: dict[str, tuple[str, Answer]]

    @classmethod
    def read(cls, value: Any) -> "Report":
        """Raises one of `MALFORMED`."""
        pupil, course = _line(value["pupil"], LONGEST_NAME), _line(value["course"], _LONGEST_TITLE)
        if not (
            pupil and course and 0 < len(value["answers"]) <= MOST_CHAPTERS and 0 <= value["sent"] < 2**35
        ):
            raise ValueError("out of range")
        answers = {
            _line(key, 20): (_line(title, _LONGEST_TITLE), Answer.read(answer))
            for key, title, answer in value["answers"]
        }
        return cls(pupil, _line(value["sender"], 20), course, float(value["sent"]), answers)

    def written(self) -> dict[str, Any]:
        answers = [[key, title, answer.written()] for key, (title, answer) in self.answers.items()]
        return {**vars(self), "answers": answers}

    def code(self) -> str:
        return codes.pack(codes.RESULT_PREFIX, json.dumps(self.written(), separators=(",", ":")))


def _line(text: object, longest: int) -> str:
    if not isinstance(text, str):
        raise TypeError("no text")
    return " ".join("".join(each if each.isprintable() else " " for each in text[: 4 * longest]).split())[
        :longest
    ]


def read_reports(pasted: str) -> list[Report | CourseError]:
    """Of every code in a text, such as a whole chat."""
    found: list[Report | CourseError] = []
    if len(rests := pasted.split(codes.RESULT_PREFIX)[1:]) > MOST_CODES:
        return [CourseError(f"Paste at most {MOST_CODES} results at a time.")]
    for rest in rests:
        try:
            found.append(Report.read(load_json(codes.unpack(rest, _MOST_BYTES))))
        except CourseError as error:
            found.append(error)
        except (*MALFORMED, OverflowError):
            found.append(CourseError("This code is whole, but holds no result that Kibitz can read."))
    return found or [codes.not_whole(codes.RESULT_PREFIX)]


def exercises_in(course: Course) -> list[Chapter]:
    return [chapter for chapter in course.chapters if chapter.goal is not Goal.READ]


class Answers:
    """A profile's own. A try counts from its first hint or move, and as failed until it is solved."""

    def __init__(self, profile: Profile) -> None:
        self._document = profile.document("answers")
        self.key = self._document.key

    def of(self, course: Course, chapter: Chapter) -> Answer:
        return self._document.parsed(_answer).get(f"{course.id}/{chapter.id}", Answer())

    def note(self, course: Course, chapter: Chapter, outcome: Outcome, *, is_new_try: bool) -> None:
        old = self.of(course, chapter)
        self._put(course, chapter, replace(old, outcome=outcome, tries=old.tries + is_new_try))

    def note_wrong(self, course: Course, chapter: Chapter, board: chess.Board, move: chess.Move) -> None:
        old = self.of(course, chapter)
        wrong = tuple(dict.fromkeys([*old.wrong, (board.fen(), move.uci())]))[:MOST_WRONG_MOVES]
        self._put(course, chapter, replace(old, wrong=wrong))

    def tried_in(self, course: Course) -> int:
        return sum(self.of(course, chapter).outcome is not None for chapter in exercises_in(course))

    def forget(self, course: Course) -> Callable[[], None]:
        return self._document.remove(f"{course.id}/{chapter.id}" for chapter in course.chapters)

    def report(self, course: Course, pupil: str, new_id: Callable[[], str]) -> Report:
        """Each is later than the one before, whatever the clock says."""
        sender, last = self._document.get("sender", (new_id(), 0))
        sent = max(round(self._document.now()), last + 1)
        self._document.set("sender", [sender, sent])
        answers: dict[str, tuple[str, Answer]] = {}
        for chapter in exercises_in(course):
            key = short_hash(" ".join([*chapter.outline, chapter.goal]))[:6]
            while key in answers:
                key = short_hash(key)[:6]
            answers[key] = chapter.title, self.of(course, chapter)
        return Report(pupil, sender, course.title, sent, answers)

    def _put(self, course: Course, chapter: Chapter, answer: Answer) -> None:
        if answer != self.of(course, chapter):
            self._document.set(f"{course.id}/{chapter.id}", answer.written())


def _answer(_: str, value: Any) -> Answer:
    return Answer.read(value)
