"""A game under review: the move shown, its side lines, moves tried, and second tries at mistakes."""

import enum
import math
from dataclasses import dataclass, replace

import chess
from chess.pgn import Arrow

from app.controllers.board_state import BoardState
from app.controllers.exercise import ExerciseController
from app.controllers.game import game_cursor
from app.controllers.services import Services
from app.core.positions import Moves, continued
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Game
from app.library.library import HelpRefusedError
from app.review import Explanation, Review, ReviewedMove, ReviewError, load_review
from app.review.coach import judge
from app.review.evaluation import Evaluation
from app.review.lessons import Topic, takeaway
from app.train.better_move import BetterMoveExercise
from app.train.repeats import Repeats
from app.uci.interface import EngineError
from app.wording.explanations import explain

_REPORT_SECONDS = 0.8  # drawing takes time from the search when both share a core


class Onward(enum.StrEnum):
    """Where `next_error` leads."""

    FIRST = "First mistake"
    NEXT = "Next mistake"
    SUMMARY = "Summary"
    NOWHERE = "No mistakes"


@dataclass(frozen=True)
class SideLine:
    """A line from the position before the shown move, and the index of the last move made of it."""

    moves: Moves
    index: int


@dataclass(frozen=True)
class Retry:
    mistake: ReviewedMove
    attempt: ExerciseController


@dataclass(frozen=True)
class Trial:
    """A move that the person has made on `board`, to ask what is wrong with it."""

    board: chess.Board
    move: chess.Move
    verdict: ReviewedMove | None = None


async def open_review(services: Services, scope: Scope, id: str, ply: int = 0) -> "ReviewController":
    """Raises `ReviewError`, with a sentence, if there is nothing to review."""
    game = await services.library.load(id)
    if game is None:
        raise ReviewError("That game is not in this profile's library.")
    if not game.plies:
        raise ReviewError("This game has no moves yet.")
    review = load_review(game)
    try:
        if services.library.grant_help(game):
            services.say("This game is not over, so reviewing it makes it unrated.")
    except HelpRefusedError as refusal:
        raise ReviewError(str(refusal)) from None
    return ReviewController(services, scope, game, review, ply)


class ReviewController:
    """The review itself runs in the queue, and goes on when the screen is left."""

    def __init__(self, services: Services, scope: Scope, game: Game, review: Review, ply: int) -> None:
        self._services = services
        self._scope = scope
        self._queue = services.reviews
        self._repeats = Repeats(services.profile)
        self._reported_at = -math.inf
        self.identity = services.library.identity
        self.game = game
        self.review = review
        self.reader = self.identity.side(game)
        self.side_line: SideLine | None = None
        self.retry: Retry | None = None
        self.trial: Trial | None = None
        self.is_asking = False  # for a move to try
        self._judging = Slot(scope)
        self.board = BoardState(
            game_cursor(game), services.settings, self._try, self._movable, self.reader is not chess.BLACK
        )
        self.progressed: Signal[[]] = Signal()  # the review, whether it runs, the reader or the drills
        self.board.stepped.connect(self._back_in_the_game)
        scope.watch(self._queue.progressed, self._take)
        scope.watch(self._queue.changed, self.progressed.emit)
        scope.watch(self.identity.changed, self._learn_side)
        scope.watch(
            services.store.records.changed,
            lambda key: self.progressed.emit() if key in self._repeats.keys else None,
        )
        self.board.seek(ply)
        self.resume()

    @property
    def is_running(self) -> bool:
        return self.game.id in self._queue

    @property
    def move(self) -> ReviewedMove | None:
        """The move that is explained: one that was tried, or else the game's."""
        return self.trial.verdict if self.trial else self.review.move(self.board.cursor.ply)

    @property
    def is_trying(self) -> bool:
        """Whether the person is making moves of their own, and not looking at the game."""
        return bool(self.retry or self.trial or self.is_asking)

    @property
    def onward(self) -> Onward:
        if ply := self.board.cursor.ply:
            return Onward.NEXT if self._error_after(ply) else Onward.SUMMARY
        return Onward.FIRST if self._error_after(0) or not self.review.is_complete else Onward.NOWHERE

    @property
    def notation(self) -> str:
        return self._services.settings.notation

    @property
    def obvious_move(self) -> chess.Move | None:
        """What most people would play in place of the error shown, if that is a third move."""
        move = self.move
        if move is None or self.trial or move.before.instinct is None or not move.grade.is_error:
            return None
        obvious = move.before.instinct.obvious
        return None if obvious in (move.move, move.best_line[0]) else obvious

    @property
    def topic(self) -> Topic | None:
        """What the reader's errors in this game have most to do with."""
        found = (
            None if self.reader is None or not self.review.is_complete else takeaway(self.review, self.reader)
        )
        return found.topic if found else None

    @property
    def can_deepen(self) -> bool:
        """Whether the first release made this review, and it has errors to explain more fully."""
        review = self.review
        return (
            review.is_complete
            and not review.is_probed
            and any(move.grade.is_error for move in review.moves())
        )

    @property
    def explanation(self) -> Explanation | None:
        return explain(self.move, self.reader, self.notation) if self.move else None

    @property
    def drill_count(self) -> int:
        return len(self._repeats.of_game(self.game.id))

    @property
    def arrows(self) -> list[Arrow]:
        if self.retry:
            played = self.retry.mistake.move
            return (
                [Arrow(played.from_square, played.to_square, color="red")]
                if self.retry.attempt.awaits_move
                else []
            )
        if line := self.side_line:
            upcoming = line.moves[line.index + 1 : line.index + 2]
            return [Arrow(move.from_square, move.to_square, color="blue") for move in upcoming]
        explanation = None if self.is_asking else self.explanation
        return list(explanation.arrows) if explanation else []

    def resume(self) -> None:
        if not self.review.is_complete:
            self._queue.review_now(self.game.id)

    def deepen(self) -> None:
        if self.can_deepen:
            self._queue.deepen(self.game, self.review)

    def pause(self) -> None:
        self._queue.withdraw(self.game.id)

    def step(self, plies: int) -> None:
        """Along the side line, if one is on the board. Stepping back off its start returns to the game."""
        if (line := self.side_line) is None:
            if self.trial and plies > 0 and (explanation := self.explanation):
                self.show_line(explanation.played, min(1, len(explanation.played) - 1))
            else:
                self.board.step(0 if self.trial else plies)
        elif line.index + plies < 0:
            self.board.step(0)
        else:
            self.show_line(line.moves, min(line.index + plies, len(line.moves) - 1))

    def show_line(self, moves: Moves, index: int) -> None:
        if move := self.move:
            self.side_line, self.board.aside = (
                SideLine(moves, index),
                continued(move.board, moves[: index + 1]),
            )
            self.board.refresh()

    def next_error(self) -> None:
        """After the last one comes the summary again."""
        self.board.seek(self._error_after(self.board.cursor.ply))

    def _error_after(self, ply: int) -> int:
        """The reader's own, if a side is theirs. 0 if there is none."""
        errors = (
            move.ply for move in self.review.moves(self.reader) if move.grade.is_error or move.is_giveaway
        )
        return next((each for each in errors if each > ply), 0)

    def mistake_after(self, ply: int) -> ReviewedMove | None:
        return next(
            (move for move in self.review.mistakes(self.reader) if move.ply > ply and move.best_line), None
        )

    def retry_after(self, ply: int) -> None:
        if mistake := self.mistake_after(ply):
            self.start_retry(mistake)
        else:
            self._services.say(
                "There is no mistake to retry." if self.review.is_complete else "No mistake is found so far."
            )

    def start_retry(self, mistake: ReviewedMove) -> None:
        self._back_in_the_game()
        self.board.cursor.seek(mistake.ply - 1)
        exercise = BetterMoveExercise.of_mistake(self._services.analyst, mistake)
        self.retry = Retry(mistake, attempt := ExerciseController(self._scope, exercise, takes_back=False))

        def follow() -> None:
            self.board.aside = attempt.position if attempt.position.move_stack else None
            self.board.refresh()

        attempt.changed.connect(follow)
        attempt.moved.connect(self.board.note_move)
        attempt.begin()

    def ask_why_not(self, move: chess.Move | None = None) -> None:
        """Go back before the shown move, to try this one in its place or to wait for one."""
        self.board.step(0 if self.is_trying else -1)
        self.is_asking = move is None
        if move:
            self._try(move)
        self.board.refresh()

    def _back_in_the_game(self) -> None:
        self._judging.clear()
        if self.retry:
            self.retry.attempt.close()
        self.side_line = self.retry = self.trial = None
        self.is_asking = False

    def _try(self, move: chess.Move) -> None:
        if self.retry:
            self.retry.attempt.play(move)
            return
        board, ply = self.board.position, self.board.cursor.ply
        is_in_the_game = self.board.aside is None
        self.board.note_move(position := continued(board, [move]))
        if is_in_the_game and move in self.review.played[ply : ply + 1]:
            self.board.step(1)
            return
        self.trial, self.side_line, self.is_asking = Trial(board, move), None, False
        self.board.aside = position
        self._judging.start(self._judge(self.trial, self.review.evaluations[ply] if is_in_the_game else None))
        self.board.refresh()

    async def _judge(self, trial: Trial, known: Evaluation | None) -> None:
        try:
            verdict = await judge(self._services.analyst, trial.board, trial.move, known=known)
        except EngineError as error:
            self._services.say(f"The move could not be checked. {error}")
            self.board.step(0)
        else:
            self.trial = replace(trial, verdict=verdict)
            self.board.refresh()

    def _movable(self) -> tuple[chess.Color, ...]:
        if self.retry:
            return (self.retry.mistake.color,) if self.retry.attempt.awaits_move else ()
        return tuple(chess.COLORS)

    def _take(self, id: str, review: Review) -> None:
        if id != self.game.id:
            return
        self.review, now = review, self._services.now()
        if review.is_complete or (now - self._reported_at >= _REPORT_SECONDS and review.moves()):
            self._reported_at = now
            self.progressed.emit()

    def _learn_side(self) -> None:
        self.reader = self.identity.side(self.game)
        self.board.bottom = self.reader is not chess.BLACK
        self.board.refresh()
        self.progressed.emit()
