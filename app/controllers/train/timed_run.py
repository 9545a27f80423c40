"""A timed run of puzzles. It leaves the puzzle rating and the repeats alone."""

import asyncio
import enum
import math

import chess

from app.controllers.board.exercise import ExerciseController
from app.controllers.board.exercise_board import ExerciseBoard
from app.controllers.services import Services
from app.core.assets import AssetError
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.cursor import Cursor
from app.train.exercise import LineExercise, Outcome
from app.train.puzzle import Puzzle
from app.train.timed_run import LIVES, SECONDS, best_score, next_in_run, note_score

_PAUSE = 0.5  # seconds in which a puzzle's last move is seen


class Stage(enum.Enum):
    READY = enum.auto()
    RUNNING = enum.auto()
    OVER = enum.auto()


class RunController(ExerciseBoard):
    def __init__(self, services: Services, scope: Scope) -> None:
        super().__init__(services.settings, Cursor(chess.Board()))
        self._services = services
        self._scope = scope
        self._profile = services.profile
        self._clock, self._advancing = Slot(scope), Slot(scope)
        self._puzzles: list[Puzzle] = []
        self._id = ""
        self._best_before = 0
        self.stage = Stage.READY
        self.seconds_left = SECONDS
        self.results: list[tuple[Puzzle, bool]] = []  # with whether each was solved
        self.changed: Signal[[]] = Signal()
        self.ticked: Signal[[]] = Signal()
        self.board.refresh()

    @property
    def score(self) -> int:
        return sum(is_solved for _, is_solved in self.results)

    @property
    def lives(self) -> int:
        return LIVES - (len(self.results) - self.score)

    @property
    def best(self) -> int:
        return best_score(self._profile)

    @property
    def is_record(self) -> bool:
        return self.score > self._best_before

    async def start(self) -> None:
        try:
            self._puzzles = await self._services.puzzles.shipped()
        except AssetError as error:
            self._services.say(str(error))
            return
        if self.stage is not Stage.RUNNING:
            self.stage, self.results, self.seconds_left = Stage.RUNNING, [], SECONDS
            self._id, self._best_before = self._services.store.new_id(), self.best
            self._clock.start(self._count_down())
            self._serve()

    def end(self) -> None:
        if self.stage is Stage.RUNNING:
            self.stage = Stage.OVER
            self._clock.clear()
            self._advancing.clear()
            if self.attempt:
                self.attempt.close()
            self.changed.emit()
            self.board.refresh()

    async def _count_down(self) -> None:
        now = self._services.platform.monotonic
        deadline = now() + SECONDS
        while (left := round(deadline - now(), 2)) > 0:
            self.seconds_left = math.ceil(left)
            self.ticked.emit()
            await asyncio.sleep(left % 1 or 1)
        self.seconds_left = 0
        self.end()

    def _serve(self) -> None:
        puzzle = next_in_run(self._puzzles, [puzzle for puzzle, _ in self.results], self._services.rng)
        if puzzle is None or not self.lives:
            self.end()
            return
        attempt = self._take_up(ExerciseController(self._scope, LineExercise(puzzle), takes_back=False))
        attempt.decided.connect(lambda outcome: self._count(puzzle, outcome))
        attempt.begin()
        self.changed.emit()

    def _count(self, puzzle: Puzzle, outcome: Outcome) -> None:
        self.results.append((puzzle, outcome is Outcome.SOLVED))
        note_score(self._profile, self._id, self.score)  # at once, so that leaving loses no record
        self._advancing.start(self._advance())
        self.changed.emit()

    async def _advance(self) -> None:
        await asyncio.sleep(_PAUSE)
        self._serve()
