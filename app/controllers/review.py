"""A game under review: the move that is shown, its side lines, and second tries at its mistakes."""

import math
from dataclasses import dataclass

import chess
from chess.pgn import Arrow

from app.controllers.board_state import BoardState
from app.controllers.exercise import ExerciseController
from app.controllers.game import game_cursor
from app.controllers.services import Services
from app.core.positions import Moves, after
from app.core.signals import Signal
from app.core.tasks import Scope
from app.game.game import Game
from app.library.library import HelpRefusedError
from app.review import Explanation, Review, ReviewedMove, ReviewError, load_review
from app.train.better_move import BetterMoveExercise
from app.train.repeats import Repeats
from app.wording.explanations import explain

_REPORT_SECONDS = 0.8  # drawing takes time from the search when both share a core


@dataclass(frozen=True)
class SideLine:
    """A line from the position before the shown move, and the index of the last move made of it."""

    moves: Moves
    index: int


@dataclass(frozen=True)
class Retry:
    mistake: ReviewedMove
    attempt: ExerciseController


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
        return self.review.move(self.board.cursor.ply)

    @property
    def explanation(self) -> Explanation | None:
        return explain(self.move, self.reader) if self.move else None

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
        explanation = self.explanation
        return list(explanation.arrows) if explanation else []

    def resume(self) -> None:
        if not self.review.is_complete:
            self._queue.review_now(self.game.id)

    def pause(self) -> None:
        self._queue.withdraw(self.game.id)

    def step(self, plies: int) -> None:
        """Along the side line, if one is on the board. Stepping back off its start returns to the game."""
        if (line := self.side_line) is None:
            self.board.step(plies)
        elif line.index + plies < 0:
            self.board.step(0)
        else:
            self.show_line(line.moves, min(line.index + plies, len(line.moves) - 1))

    def show_line(self, moves: Moves, index: int) -> None:
        if move := self.move:
            self.side_line, self.board.aside = SideLine(moves, index), after(move.board, moves[: index + 1])
            self.board.refresh()

    def next_mark(self) -> None:
        """After the last one comes the summary again."""
        marked = (move.ply for move in self.review.moves() if move.grade.is_error or move.grade.is_praise)
        self.board.seek(next((ply for ply in marked if ply > self.board.cursor.ply), 0))

    def mistake_after(self, ply: int) -> ReviewedMove | None:
        return next((move for move in self.review.mistakes(self.reader) if move.ply > ply), None)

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

    def _back_in_the_game(self) -> None:
        if self.retry:
            self.retry.attempt.close()
        self.side_line = self.retry = None

    def _try(self, move: chess.Move) -> None:
        if self.retry:
            self.retry.attempt.play(move)

    def _movable(self) -> tuple[chess.Color, ...]:
        return (self.retry.mistake.color,) if self.retry and self.retry.attempt.awaits_move else ()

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
