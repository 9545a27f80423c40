"""Which puzzle or drill is on the board, and what solving it leaves behind."""

import asyncio
import contextlib
import datetime
import enum
from dataclasses import replace

import chess
from chess.pgn import Arrow

from app.controllers.board.exercise import ExerciseController
from app.controllers.board.exercise_board import ExerciseBoard
from app.controllers.services import Services
from app.core.assets import AssetError
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.cursor import Cursor
from app.review.habits import habit_of
from app.review.one_move import explained
from app.train.better_move import DamagedCardError, exercise_of
from app.train.drills_from_library import make_drills
from app.train.drills_from_reviews import reviewed_mistake
from app.train.exercise import Outcome
from app.train.history import History
from app.train.modes import Mode
from app.train.next_puzzle import Filters, NextPuzzle
from app.train.repeats import Card, Repeats
from app.train.results import Attempts, Consequence, Ending, record_outcome
from app.uci.interface import EngineError
from app.uci.messages import legal_prefix
from app.wording.habits import habit_advice, habit_title
from app.wording.solutions import Point, lesson
from app.wording.themes import THEMES

_LONGEST_WAIT = 30  # seconds between looks for a repeat that has fallen due; a sleeping device stops timers
_LATEST = "latest"
_GAMES_WAITED_FOR = 10  # the drills of older ones come while the person solves


class Vacancy(enum.Enum):
    """Why there is nothing to solve."""

    LOADING = enum.auto()
    NOT_LOADED = enum.auto()
    NO_MISTAKES = enum.auto()
    CAUGHT_UP = enum.auto()
    NOTHING_FITS = enum.auto()
    DAMAGED = enum.auto()


class PuzzlesController(ExerciseBoard):
    """`subject` is the mode's theme, puzzle or game. `finished_id` opens on the try that has just ended."""

    def __init__(
        self, services: Services, scope: Scope, mode: Mode | None, subject: str = "", finished_id: str = ""
    ) -> None:
        super().__init__(services.settings, Cursor(chess.Board(None)))
        self._services = services
        self._scope = scope
        self._profile = services.profile
        self._attempts = Attempts(self._profile)
        self._repeats = Repeats(self._profile)
        self._source = NextPuzzle(self._profile, services.rng, [], [])
        self._waiting = Slot(scope)
        self.mode, self.subject = mode, subject
        self.card: Card | None = None
        self.vacancy: Vacancy | None = Vacancy.LOADING
        self.problem = ""
        self.is_repeat = False
        self.has_game = False  # whether a drill's game is still in the library
        self.consequence = Consequence(None, None)
        self.is_retired = False
        self.points: list[Point] = []
        self.served: Signal[[]] = Signal()  # another card, or none
        self.progressed: Signal[[]] = Signal()  # the outcome, the ending or the schedule of this one
        self.solved: Signal[[]] = Signal()  # just now, and not by being shown the solution
        self.board.refresh()
        scope.watch(services.store.records.changed, self._record_changed)
        scope.run(self._load(finished_id))

    @property
    def filters(self) -> Filters:
        return self._source.filters

    @property
    def has_imported(self) -> bool:
        return bool(self._source.imported)

    @property
    def next_repeat_in(self) -> float:
        """Seconds, while `CAUGHT_UP`."""
        now = self._services.now()
        return next((time - now for time, _ in self._repeats.queue() if time > now), _LONGEST_WAIT)

    @property
    def arrows(self) -> list[Arrow]:
        return super().arrows or [
            arrow for point in self.points if point.ply == self.board.cursor.ply for arrow in point.arrows
        ]

    def next(self) -> None:
        if self.attempt is None or self.attempt.is_finished:
            if self.mode in (Mode.ID, Mode.DAILY):
                self._switch(Mode.RATED)
            self._serve()

    def set_filter(self, name: str, value: str) -> None:
        self._source.set_filters(replace(self.filters, **{name: value}))
        self._serve()

    def retire(self) -> None:
        if self.card:
            self.is_retired = True
            self._repeats.retire(self.card.puzzle.id)
            self.progressed.emit()

    async def _load(self, finished_id: str) -> None:
        services, source = self._services, self._source
        try:
            source.shipped, source.imported = (
                await services.puzzles.shipped(),
                await services.puzzles.imported(),
            )
        except AssetError as error:
            self.problem = str(error)
            self._vacate(Vacancy.NOT_LOADED)
            return
        await make_drills(services.library, most=_GAMES_WAITED_FOR)
        services.opened.catch_up()
        if self.mode in (Mode.THEME, Mode.IMPORTED):
            theme = self.subject if self.subject in THEMES else ""
            source.set_filters(Filters(theme, source="imported" if self.mode is Mode.IMPORTED else ""))
            self._switch(Mode.RATED)
        elif self.mode is None:
            self._switch(Mode.DUE if source.due(services.now()) else Mode.RATED)
        ending = self._attempts.ending(_LATEST, finished_id)
        card = source.by_id(finished_id) if ending else None
        self._serve(card, ending if card else None)

    def _switch(self, mode: Mode) -> None:
        self.mode, self.subject = mode, ""

    def _next_card(self) -> Card | None:
        source, now = self._source, self._services.now()
        if self.mode in (Mode.GAME, Mode.PRACTICE):
            if card := source.ahead_of_time(self.subject):
                return card
            self._switch(Mode.DUE)
        if self.mode is Mode.ID:
            if card := source.by_id(self.subject):
                return card
            self._services.say("That puzzle is not on this device.")
            self._switch(Mode.RATED)
        if self.mode is Mode.DAILY:
            return source.daily(now)
        return source.due(now) if self.mode is Mode.DUE else source.rated()

    def _serve(self, card: Card | None = None, ending: Ending | None = None) -> None:
        if card:
            self._source.note_served(card)
        card = card or self._next_card()
        if card is None and self.mode is Mode.DUE:
            self._vacate(Vacancy.CAUGHT_UP if self._repeats.queue() else Vacancy.NO_MISTAKES)
            self._waiting.start(self._wait_for_a_repeat())
        elif card is None:
            self._vacate(Vacancy.NOTHING_FITS)
        else:
            try:
                self._present(
                    card, ending or (self._todays_ending(card) if self.mode is Mode.DAILY else None)
                )
            except DamagedCardError:
                self._source.damaged.add(card.puzzle.id)
                if self.mode is Mode.RATED:
                    self._source.set_filters(Filters(source="kibitz"))
                self._vacate(Vacancy.DAMAGED)

    def _todays_ending(self, card: Card) -> Ending | None:
        """The history tells of a puzzle that was solved on another device too."""
        id, day = card.puzzle.id, datetime.date.fromtimestamp
        tried = History(self._profile).tries.get(id)
        if tried and tried.outcome is not Outcome.FAILED and day(tried.time) == day(self._services.now()):
            return Ending(id, tried.outcome, False, " ".join(card.puzzle.moves))
        return self._attempts.ending(Mode.DAILY, id)

    def _clear(self) -> None:
        self._waiting.clear()
        self._put_away()
        self.card = self.vacancy = None
        self.consequence, self.is_retired, self.points = Consequence(None, None), False, []

    def _vacate(self, vacancy: Vacancy) -> None:
        self._clear()
        self.vacancy = vacancy
        self.board.cursor.reset(chess.Board(None))
        self.served.emit()
        self.board.refresh()

    def _present(self, card: Card, ending: Ending | None) -> None:
        id, exercise = card.puzzle.id, exercise_of(card, self._services.analyst)
        self._clear()
        self.card, attempt = card, ExerciseController(self._scope, exercise, analyst=self._services.analyst)
        self.is_repeat = not ending and (id in History(self._profile).tries or self._repeats.has_seen(id))
        self.has_game = card.origin is not None and card.origin.game_id in self._services.library
        remember_hints(attempt, self._attempts, id)
        if ending:
            moves = legal_prefix(exercise.start, ending.moves.split())
            attempt.show_as_finished(moves, ending.outcome, has_given_up=ending.has_given_up)
            self._waiting.start(self._teach(card, attempt))
        else:
            attempt.begin()
        self._take_up(attempt)
        attempt.decided.connect(lambda outcome: self._record(card, outcome))
        attempt.finished.connect(lambda: self._finish(card, attempt))
        self.served.emit()
        self._follow(attempt)

    def _record(self, card: Card, outcome: Outcome) -> None:
        self.consequence = record_outcome(self._profile, card, outcome, self._services.now())
        self.progressed.emit()

    def _finish(self, card: Card, attempt: ExerciseController) -> None:
        assert attempt.outcome
        moves = " ".join(move.uci() for move in attempt.played.move_stack)
        for occasion in (_LATEST, Mode.DAILY) if self.mode is Mode.DAILY else (_LATEST,):
            self._attempts.note_ending(
                occasion, Ending(card.puzzle.id, attempt.outcome, attempt.has_given_up, moves)
            )
        self._waiting.start(self._teach(card, attempt))
        self.progressed.emit()
        if attempt.is_solved:
            self.solved.emit()

    async def _teach(self, card: Card, attempt: ExerciseController) -> None:
        self.points = await lesson_of(self._services, card, attempt)
        self.progressed.emit()
        self.board.refresh()

    async def _wait_for_a_repeat(self) -> None:
        await asyncio.sleep(
            min(_LONGEST_WAIT, self.next_repeat_in if self.vacancy is Vacancy.CAUGHT_UP else _LONGEST_WAIT)
            + 0.1
        )
        self._serve()

    def _record_changed(self, key: str) -> None:
        """A review in the background, or another tab, may have brought a drill."""
        if key in self._repeats.keys and self.vacancy in (Vacancy.CAUGHT_UP, Vacancy.NO_MISTAKES):
            self._serve()


def remember_hints(attempt: ExerciseController, attempts: Attempts, id: str) -> None:
    attempt.was_hinted = attempts.was_hinted(id)
    attempt.hinted.connect(lambda: None if attempt.outcome else attempts.note_hint(id))


async def lesson_of(services: Services, card: Card, attempt: ExerciseController) -> list[Point]:
    """The analyst is asked only about the drill of an earlier release, whose reason is still untested."""
    if card.origin is None:
        return lesson(attempt.played)
    text, ply, habit = card.origin.explanation, len(attempt.exercise.lead_in), None
    with contextlib.suppress(EngineError):
        if mistake := reviewed_mistake(card):
            mistake = await explained(services.analyst, mistake)
            if explanation := mistake.explanation(mistake.color, services.settings.notation):
                text, habit = explanation.text, habit_of(mistake)
    points = [Point(f"Why not {card.origin.label}", text, ply)] if text else []
    return [*points, Point(habit_title(habit), habit_advice(habit), ply)] if habit else points
