"""Rehearsing a repertoire: line after line, until nothing is due."""

import asyncio
from collections.abc import Mapping, Sequence

import chess
from chess.pgn import Arrow

from app.controllers.board.exercise import ExerciseController
from app.controllers.board.exercise_board import ExerciseBoard
from app.controllers.learn.repertoire import PeoplesOdds
from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.cursor import Cursor
from app.learn.repertoire.book import Book, Edge, Key, Step, key_of
from app.learn.repertoire.parts import chapters_of, openings_of, part_of
from app.learn.repertoire.rehearsal import plan_rehearsal
from app.learn.repertoire.repertoire import Repertoire, due_and_new, schedule_of
from app.learn.today import NEW_MOVES_AT_A_TIME
from app.train.exercise import Outcome
from app.uci.interface import EngineError
from app.wording.exercises import Event
from app.wording.repertoire import NOW_FROM_MEMORY, new_move_text, rehearsal_text

_PAUSE_BETWEEN_LINES = 1.2  # seconds


async def parts_of(services: Services, book: Book) -> dict[str, set[Edge]]:
    """By name: its chapters, and then its openings. A chapter may have the name of its opening."""
    names, parts = await services.openings.names_if_there(), chapters_of(book)
    for family, ends in (openings_of(book, names) if names else {}).items():
        parts[family] = parts.get(family, set()) | ends
    return parts


async def books_to_train(
    services: Services, side: chess.Color | None, part: str = "", moves: int = 0
) -> list[Book]:
    books = [Repertoire(services.profile, each).book() for each in (chess.COLORS if side is None else [side])]
    return [
        part_of(book, (await parts_of(services, book)).get(part, set()) if part else None, moves)
        if part or moves
        else book
        for book in books
    ]


class RehearsalController(ExerciseBoard):
    """Each position is a card of its own, and is graded by the first try at it. A new one is shown first."""

    def __init__(self, services: Services, scope: Scope, books: Sequence[Book]) -> None:
        """The `books` may be parts of the repertoires. Any move of the whole is right all the same."""
        super().__init__(services.settings, Cursor(chess.Board()), books[0].side)
        self._services = services
        self._scope = scope
        self._books = books
        self._wholes = {book.side: Repertoire(services.profile, book.side).book() for book in books}
        self._book = self._wholes[books[0].side]
        self._schedule = schedule_of(services.profile)
        self._odds = PeoplesOdds(services)
        self._planning = Slot(scope)
        self._new_allowed = NEW_MOVES_AT_A_TIME
        self._due: set[Key] = set()
        self._new: set[Key] = set()
        self._extra: set[Key] = set()  # practised before their time
        self._shown: set[Key] = set()  # new ones that can be asked now
        self._graded: set[Key] = set()  # in this line
        self.is_over = False
        self.right = self.wrong = 0
        self.completed: Signal[[]] = Signal()  # the last line has been played
        self.board.refresh()
        self.next()

    @property
    def is_empty(self) -> bool:
        return not any(book.questions for book in self._books)

    @property
    def left(self) -> int:
        return len(self._due | self._extra) + min(self._new_allowed, len(self._new))

    @property
    def unseen(self) -> int:
        return len(self._new)

    @property
    def new_move(self) -> chess.Move | None:
        """The one that is being shown, for the person to play."""
        attempt = self.attempt
        is_new = attempt and attempt.awaits_move and key_of(attempt.played) in self._new - self._shown
        return attempt.exercise.solution(attempt.played)[0] if attempt and is_new else None

    @property
    def _new_step(self) -> Step | None:
        move = self.new_move
        return self._book.steps_at(self.attempt.played)[move] if self.attempt and move else None

    @property
    def headline(self) -> str:
        if self.attempt is None:
            return ""
        if move := self.new_move:
            return new_move_text(self.attempt.played, move)
        if self.attempt.is_finished and self._new & self._shown:
            return NOW_FROM_MEMORY
        return rehearsal_text(self.attempt.feedback, list(self._book.steps_at(self.attempt.feedback.board)))

    @property
    def note(self) -> str:
        """On the player's last move, once it has been found; or on the move that is being shown."""
        if new := self._new_step:
            return new.note
        feedback = self.attempt.feedback if self.attempt else None
        if feedback is None or feedback.move is None or feedback.event in (Event.HINT_PIECE, Event.HINT_MOVE):
            return ""
        step = self._book.steps_at(feedback.board).get(feedback.move)
        return step.note if step else ""

    @property
    def arrows(self) -> list[Arrow]:
        attempt = self.attempt
        if (move := self.new_move) and (step := self._new_step) and self._movable():
            return [*step.arrows, Arrow(move.from_square, move.to_square)]
        if attempt and attempt.feedback.event is Event.WRONG and self._movable():
            return [Arrow(move.from_square, move.to_square) for move in self._book.steps_at(attempt.played)]
        return super().arrows

    def next(self) -> None:
        self._planning.start(self._plan())

    def go_on(self) -> None:
        """After the end: more new moves, or else a practice of known ones."""
        if self._new:
            self._new_allowed = NEW_MOVES_AT_A_TIME
        else:
            known = [key for book in self._books for key in book.questions]
            self._extra = set(self._services.rng.sample(known, min(len(known), NEW_MOVES_AT_A_TIME)))
        self.next()

    async def _plan(self, pause: float = 0) -> None:
        await asyncio.sleep(pause)
        standing = [due_and_new(book, self._schedule, self._services.now()) for book in self._books]
        self._due = {key for due, _ in standing for key in due}
        self._new = {key for _, new in standing for key in new}
        has_played = self.attempt is not None
        self._graded = set()
        self._put_away()
        for wanted in (
            self._new & self._shown,
            self._due | self._extra,
            self._new if self._new_allowed > 0 else set(),
        ):
            for book in self._books:
                own = wanted.intersection(book.questions)
                if own and (line := await plan_rehearsal(book, own, self._weights, self._services.rng)):
                    self._book = line.book = self._wholes[book.side]
                    self.is_over = False
                    attempt = self._take_up(ExerciseController(self._scope, line))
                    attempt.finished.connect(self._line_finished)
                    attempt.begin()
                    return
        self.is_over = True
        self.board.refresh()
        if has_played:
            self.completed.emit()

    async def _weights(self, board: chess.Board) -> Mapping[chess.Move, float]:
        try:
            return await self._odds(board)
        except EngineError:
            return {}  # then every reply is as likely as another

    def _line_finished(self) -> None:
        if not self.note:  # which the person may want time to read
            self._planning.start(self._plan(_PAUSE_BETWEEN_LINES))

    def _play(self, move: chess.Move) -> None:
        if (attempt := self.attempt) and attempt.awaits_move:
            is_right = move in self._book.steps_at(attempt.played)
            by_hints = (Outcome.SOLVED, Outcome.HINTED, Outcome.FAILED)
            key = key_of(attempt.played)
            if self.new_move is None:
                self._grade(key, by_hints[attempt.hints] if is_right else Outcome.FAILED)
            elif is_right:
                self._shown.add(key)
            attempt.play(move)

    def _grade(self, key: Key, outcome: Outcome) -> None:
        if key in self._graded:
            return
        self._graded.add(key)
        self.right += outcome is not Outcome.FAILED
        self.wrong += outcome is Outcome.FAILED
        # A move that is known and not yet due gains nothing from being played on the way.
        if key in self._due or key in self._new or outcome is Outcome.FAILED:
            self._schedule.record(key, outcome, self._services.now())
        self._new_allowed = max(0, self._new_allowed - (key in self._new))
        for waiting in (self._due, self._new, self._extra):
            waiting.discard(key)
