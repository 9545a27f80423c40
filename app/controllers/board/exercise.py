"""One try at an exercise. Whoever owns a board shows `position` on it."""

import asyncio
import contextlib
from collections.abc import Iterable
from dataclasses import replace

import chess
from chess.pgn import Arrow

from app.core.positions import continued
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.review.evaluation import CAREFUL
from app.review.one_move import judge
from app.train.exercise import Exercise, Judgement, Outcome
from app.uci.interface import Engine, EngineError
from app.wording.exercises import Event, Feedback

_MOVE_PAUSE = 0.5  # seconds before the other side moves
_WRONG_MOVE_PAUSE = 0.7
_ENDINGS = {
    Outcome.SOLVED: Event.SOLVED,
    Outcome.HINTED: Event.SOLVED_WITH_HINT,
    Outcome.FAILED: Event.SOLVED_AFTER_ERROR,
}


class ExerciseController:
    """Connect to it, then `begin`. A wrong move fails the try, but solving may go on.

    Unless it `takes_back` a wrong move by itself, that stays on the board until `try_again`. With an
    `analyst`, the feedback on a wrong move gains its refutation a moment later.
    """

    def __init__(
        self, scope: Scope, exercise: Exercise, *, takes_back: bool = True, analyst: Engine | None = None
    ) -> None:
        self.exercise = exercise
        self.played = exercise.start.copy()  # with the right moves so far
        self.tried: chess.Move | None = None  # being judged, or found wrong
        self.feedback = Feedback(Event.ABOUT_TO_START, self.played)
        self.judgement: Judgement | None = None  # of the last move that was judged
        self.hints = 0  # for the move now asked for: 1 shows the piece, 2 the move
        self.was_hinted = False
        self.has_given_up = False
        self.is_finished = False
        self.outcome: Outcome | None = None
        self._takes_back, self._is_closed = takes_back, False
        self._analyst = analyst
        self._pending = Slot(scope)
        self._refuting = Slot(scope)
        self.changed: Signal[[]] = Signal()
        self.moved: Signal[[chess.Board]] = Signal()  # with the position after the move
        self.hinted: Signal[[]] = Signal()
        # Once, and from the first wrong move on, so that leaving then does not undo a failure.
        self.decided: Signal[[Outcome]] = Signal()
        self.refused: Signal[[chess.Board, chess.Move]] = Signal()  # a wrong move, and where it was tried
        self.finished: Signal[[]] = Signal()

    @property
    def position(self) -> chess.Board:
        return continued(self.played, [self.tried]) if self.tried else self.played

    @property
    def is_solved(self) -> bool:
        return self.is_finished and not self.has_given_up

    @property
    def awaits_move(self) -> bool:
        is_open = self.played.turn == self.exercise.solver and not (self.is_finished or self.has_given_up)
        return is_open and self.tried is None and not (self._pending.is_busy or self._is_closed)

    @property
    def arrows(self) -> list[Arrow]:
        if not (self.hints and self.awaits_move):
            return []
        move = self.exercise.solution(self.played)[0]
        return [Arrow(move.from_square, move.to_square if self.hints > 1 else move.from_square)]

    def begin(self) -> None:
        if self.exercise.lead_in:
            self._pending.start(self._lead_in())
            self.changed.emit()
        else:
            self._ask()

    def show_as_finished(self, moves: Iterable[chess.Move], outcome: Outcome, *, has_given_up: bool) -> None:
        """In place of `begin`, for a try that ended earlier."""
        self.played, self.outcome, self.has_given_up = continued(self.played, moves), outcome, has_given_up
        self.is_finished = True
        self._say(Event.SHOWN if has_given_up else _ENDINGS[outcome])

    def play(self, move: chess.Move) -> None:
        if self.awaits_move:
            self.tried = move
            self._refuting.clear()
            self._pending.start(self._judge(move))
            self.moved.emit(self.position)
            if self.exercise.has_alternatives:
                self.feedback = Feedback(Event.CHECKING, self.played, move)
            self.changed.emit()

    def try_again(self) -> None:
        if self.tried and not self._pending.is_busy:
            self.tried = None
            self._ask()

    def hint(self) -> None:
        if self.awaits_move:
            self.hints, self.was_hinted = min(2, self.hints + 1), True
            self.hinted.emit()
            event = Event.HINT_PIECE if self.hints == 1 else Event.HINT_MOVE
            self._say(event, self.exercise.solution(self.played)[0])

    def give_up(self) -> None:
        if not (self.is_finished or self.has_given_up):
            self.has_given_up, self.tried = True, None
            self._pending.start(self._show_solution())
            self._decide(Outcome.FAILED)
            self._say(Event.SHOWING)

    def close(self) -> None:
        self._is_closed = True
        self._refuting.clear()
        self._pending.clear()

    async def _lead_in(self) -> None:
        await self._play_out(self.exercise.lead_in)
        self._pending.clear()
        self._ask()

    def _ask(self) -> None:
        self._say(Event.FIND_BETTER if self.exercise.has_alternatives else Event.FIND_BEST)

    async def _judge(self, move: chess.Move) -> None:
        try:
            judgement = await self.exercise.judge(self.played, move)
        except EngineError:
            self._pending.clear()
            self.tried = None
            self._say(Event.UNCHECKED)
            return
        self.judgement = judgement
        await (self._accept if judgement.is_right else self._refuse)(move, judgement)
        self._pending.clear()
        self.changed.emit()

    async def _accept(self, move: chess.Move, judgement: Judgement) -> None:
        before, self.played, self.tried, self.hints = self.played, self.position, None, 0
        self.feedback = Feedback(Event.RIGHT, before, move, judgement.verdict)
        if judgement.replies:
            self.changed.emit()
            await self._play_out(judgement.replies)
        if judgement.is_finished:
            outcome = self._decide(Outcome.HINTED if self.was_hinted else Outcome.SOLVED)
            self.feedback = Feedback(_ENDINGS[outcome], before, move, judgement.verdict)
            self._finish()

    async def _refuse(self, move: chess.Move, judgement: Judgement) -> None:
        self._decide(Outcome.FAILED)
        self.refused.emit(self.played, move)
        event = Event.NOT_ENOUGH if judgement.verdict else Event.WRONG
        self.feedback = Feedback(
            Event.SAME_AGAIN if move == self.exercise.mistake else event, self.played, move, judgement.verdict
        )
        if self._analyst and self.feedback.event is Event.WRONG:
            self._refuting.start(self._refute(self._analyst, move, self.feedback))
        if self._takes_back:
            self.changed.emit()
            await asyncio.sleep(_WRONG_MOVE_PAUSE)
            self.tried = None

    async def _refute(self, analyst: Engine, move: chess.Move, feedback: Feedback) -> None:
        with contextlib.suppress(EngineError):  # the move is wrong all the same
            verdict = await judge(analyst, feedback.board, move, efforts=[CAREFUL])
            if self.feedback is feedback:
                self.feedback = replace(feedback, verdict=verdict)
                self.changed.emit()

    async def _show_solution(self) -> None:
        await self._play_out(self.exercise.solution(self.played))
        self._finish()
        self._say(Event.SHOWN)

    async def _play_out(self, moves: Iterable[chess.Move]) -> None:
        for move in moves:
            if move:  # a pass, where the solver is alone on the board, takes no time and makes no sound
                await asyncio.sleep(_MOVE_PAUSE)
            self.played = continued(self.played, [move])
            if move:
                self.moved.emit(self.played)
            self.changed.emit()

    def _decide(self, outcome: Outcome) -> Outcome:
        if self.outcome is None:
            self.outcome = outcome
            self.decided.emit(outcome)
        return self.outcome

    def _finish(self) -> None:
        self.is_finished = True
        self.finished.emit()

    def _say(self, event: Event, move: chess.Move | None = None) -> None:
        self.feedback = Feedback(event, self.played, move)
        self.changed.emit()
