"""A game under review: the move shown, its side lines, moves tried, and second tries at mistakes."""

import asyncio
import enum
import math
from dataclasses import dataclass, replace

import chess
from chess.pgn import Arrow

from app.controllers.board.exercise import ExerciseController
from app.controllers.board.exercise_board import ExerciseBoard
from app.controllers.board.game import game_cursor
from app.controllers.services import Services
from app.core.positions import Moves, continued
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Game
from app.learn.topics import has_lesson
from app.library.library import HelpRefusedError
from app.library.ratings import game_rating
from app.review import Explanation, Review, ReviewedMove, ReviewError, load_review
from app.review.evaluation import Evaluation
from app.review.habits import Habit, takeaway
from app.review.key_moments import key_moments, oversights
from app.review.one_move import judge
from app.train.better_move import BetterMoveExercise
from app.train.repeats import Repeats
from app.uci.interface import EngineError

_MOVE_SECONDS = 0.9  # while a line is played out
_REPORT_SECONDS = 0.8  # drawing takes time from the search when both share a core


class Onward(enum.StrEnum):
    """Where `go_on` leads."""

    FIRST = "Key moments"
    ANSWER = "Show answer"
    WHY = "See why"
    NEXT = "Next moment"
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
    is_key_moment: bool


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


class ReviewController(ExerciseBoard):
    """The review itself runs in the queue, and goes on when the screen is left."""

    def __init__(self, services: Services, scope: Scope, game: Game, review: Review, ply: int) -> None:
        self._services = services
        self._scope = scope
        self._queue = services.opened.reviews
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
        self._judging, self._playing = Slot(scope), Slot(scope)
        self._moments_seen = 0
        self.moments: list[ReviewedMove] = []  # the key ones, once the review is whole
        super().__init__(services.settings, game_cursor(game), self.reader is not chess.BLACK)
        self.progressed: Signal[[]] = Signal()  # the review, whether it runs, the reader or the drills
        self.board.stepped.connect(self._back_in_the_game)
        scope.watch(self._queue.progressed, self._take)
        scope.watch(self._queue.changed, self.progressed.emit)
        scope.watch(self.identity.changed, self._learn_side)
        scope.watch(
            services.store.records.changed,
            lambda key: self.progressed.emit() if key in self._repeats.keys else None,
        )
        if review.is_complete and not review.is_probed:
            self._queue.deepen(game, review)
        self._find_moments()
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
        if self.retry:
            return Onward.WHY if self.retry.attempt.is_finished else Onward.ANSWER
        if not self.board.cursor.ply:
            return Onward.FIRST if self.moments or not self.review.is_complete else Onward.NOWHERE
        if self.moment_number < len(self.moments):
            return Onward.NEXT if self.moment_number else Onward.FIRST
        return Onward.SUMMARY

    @property
    def moment_number(self) -> int:
        """Of the key moment that is shown, or else was seen last, from 1."""
        ply = self.retry.mistake.ply if self.retry else self.board.cursor.ply
        shown = [place for place, moment in enumerate(self.moments, 1) if moment.ply == ply]
        return shown[0] if shown else self._moments_seen if ply else 0

    @property
    def repeats(self) -> list[ReviewedMove]:
        """The later moves that make the same oversight as the one shown."""
        move = self.move
        found = oversights(self.review, move.color) if move and move.reason and not self.trial else []
        return next((each[each.index(move) + 1 :] for each in found if move in each and move), [])

    @property
    def notation(self) -> str:
        return self._services.settings.notation

    @property
    def shows_scores(self) -> bool:
        return self._services.settings.scores

    @property
    def obvious_move(self) -> chess.Move | None:
        """What most people would play in place of the error shown, if that is a third move."""
        move = self.move
        if move is None or self.trial or move.before.peoples_choice is None or not move.grade.is_error:
            return None
        obvious = move.before.peoples_choice.obvious
        return None if obvious in (move.move, move.best_line[0]) else obvious

    @property
    def lesson_topic(self) -> Habit | None:
        """The habit that cost the reader most in this game, if it has a lesson at their level."""
        if self.reader is None or not self.review.is_complete:
            return None
        fault = takeaway(self.review, self.reader, self.game.result)
        rating = game_rating(self._services.profile).value
        return fault.habit if fault and has_lesson(fault.habit, rating) else None

    @property
    def explanation(self) -> Explanation | None:
        return self.move.explanation(self.reader, self.notation) if self.move else None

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
        self._playing.clear()
        self._show_line(moves, index)

    def play_out(self) -> None:
        """Show where the move leads, and then where the better one does."""

        async def play(lines: tuple[Moves, Moves]) -> None:
            for line in lines:
                for index in range(len(line)):
                    self._show_line(line, index)
                    await asyncio.sleep(_MOVE_SECONDS)
                await asyncio.sleep(_MOVE_SECONDS)

        if explanation := self.explanation:
            self._playing.start(play((explanation.played, explanation.better)))

    def _show_line(self, moves: Moves, index: int) -> None:
        if move := self.move:
            self.side_line, self.board.aside = (
                SideLine(moves, index),
                continued(move.board, moves[: index + 1]),
            )
            self.board.refresh()

    def go_on(self) -> None:
        """Through the key moments, each with a try before its answer, and back to the summary."""
        if self.retry:
            self.board.seek(self.retry.mistake.ply)
        elif self.onward is Onward.SUMMARY:
            self.board.seek(0)
        elif self.moments:
            self.try_moment(self.moments[self.moment_number])
        else:
            self.next_error()

    def try_moment(self, moment: ReviewedMove) -> None:
        self._moments_seen = [each.ply for each in self.moments].index(moment.ply) + 1
        self.start_retry(moment, is_key_moment=True)

    def next_error(self) -> None:
        """In the order of play: the reader's own, if a side is theirs. After the last comes the summary."""
        plies = (each[0].ply for each in oversights(self.review, self.reader))
        self.board.seek(next((ply for ply in plies if ply > self.board.cursor.ply), 0))

    def _find_moments(self) -> None:
        self.moments = key_moments(self.review, self.reader) if self.review.is_complete else []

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

    def start_retry(self, mistake: ReviewedMove, *, is_key_moment: bool = False) -> None:
        self._back_in_the_game()
        self.board.cursor.seek(mistake.ply - 1)
        exercise = BetterMoveExercise.of_mistake(self._services.analyst, mistake)
        attempt = ExerciseController(self._scope, exercise, takes_back=False)
        self.retry = Retry(mistake, self._take_up(attempt), is_key_moment)
        attempt.begin()

    def _set_up(self, attempt: ExerciseController) -> None:
        """The game stays under the cursor, and the try is shown aside."""

    def _follow(self, attempt: ExerciseController) -> None:
        self.board.aside = attempt.position if attempt.position.move_stack else None
        self.board.refresh()

    def ask_why_not(self, move: chess.Move | None = None) -> None:
        """Go back before the shown move, to try this one in its place or to wait for one."""
        self.board.step(0 if self.is_trying else -1)
        self.is_asking = move is None
        if move:
            self._play(move)
        self.board.refresh()

    def _back_in_the_game(self) -> None:
        self._judging.clear()
        self._playing.clear()
        self._put_away()
        self.side_line = self.retry = self.trial = None
        self.is_asking = False

    def _play(self, move: chess.Move) -> None:
        if self.retry:
            self.retry.attempt.play(move)
            return
        self._playing.clear()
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
        self._find_moments()
        if review.is_complete or (now - self._reported_at >= _REPORT_SECONDS and review.moves()):
            self._reported_at = now
            self.progressed.emit()

    def _learn_side(self) -> None:
        self.reader = self.identity.side(self.game)
        self.board.bottom = self.reader is not chess.BLACK
        self._find_moments()
        self.board.refresh()
        self.progressed.emit()
