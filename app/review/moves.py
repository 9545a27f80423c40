"""One move with its grade, and the reason for it."""

from dataclasses import dataclass
from functools import cached_property

import chess
from chess.engine import Score

from app.core.positions import after, numbered_san
from app.game.pace import Haste
from app.motifs.material import worth
from app.motifs.safety import best_capture
from app.reasons.explanation import Explained, explain
from app.reasons.reason import Explanation, Reason
from app.reasons.voice import Voice
from app.review.accuracy import move_accuracy
from app.review.causes import Inquiry
from app.review.evaluation import Evaluation
from app.review.gains import opportunity
from app.review.grades import INACCURACY_LOSS, Grade, error_between, is_mating, is_miss
from app.review.phases import Phase
from app.review.praise import is_alive, is_obvious, is_sound, praise, praise_reason, sacrificed_square
from app.review.questions import Known, Question, Unasked

_AS_GOOD_AS_BEST = 0.5  # points of win%, where only scores came with the game
_FELT = 150  # centipawns


@dataclass(frozen=True, eq=False)
class ReviewedMove:
    """The `ply`th move of a game, counting from 1. Treat `board`, the position before it, as read-only.

    `before` evaluates that position and `reply` the next. `earlier` is the mover's score before the
    opponent's last move.
    """

    ply: int
    board: chess.Board
    move: chess.Move
    phase: Phase
    before: Evaluation
    reply: Evaluation
    earlier: Score | None = None
    in_book: bool = False
    haste: Haste | None = None

    @property
    def color(self) -> chess.Color:
        return self.board.turn

    @cached_property
    def label(self) -> str:
        """Such as "12… Nf6"."""
        return numbered_san(self.board, self.move)

    @property
    def best_line(self) -> tuple[chess.Move, ...]:
        return self.before.line

    @property
    def swing(self) -> float:
        """The points of win% by which the mover's chances fell. Negative if they rose."""
        return self.before.chances + self.reply.chances - 100

    @property
    def loss(self) -> float:
        """The points of win% given up. The engine's own choice gives up none."""
        return 0 if self.before.prefers(self.move) else max(0, self.swing)

    @property
    def accuracy(self) -> float:
        return move_accuracy(self.loss)

    @property
    def has_clear_answer(self) -> bool:
        """Whether every move but the first of `best_line` is at least an inaccuracy, with room to spare."""
        return self.before.margin >= 1.5 * INACCURACY_LOSS

    @cached_property
    def is_offer(self) -> bool:
        """Whether it gives up a piece, and seems none the worse for that."""
        is_fine = not self.in_book and is_sound(self.before, self.reply)
        return is_fine and sacrificed_square(self.board, self.move) is not None

    @cached_property
    def may_be_great(self) -> bool:
        """Whether it would be great if it were far ahead of the second best."""
        is_best = self.before.prefers(self.move) and not self.in_book
        return is_best and is_alive(self.before) and not is_obvious(self.board, self.move)

    @cached_property
    def is_only_move(self) -> bool:
        return self.board.legal_moves.count() == 1

    @cached_property
    def grade(self) -> Grade:
        before, now = self.before.score, -self.reply.score
        is_best = self.before.prefers(self.move) or self.reply.score.mate() == 0
        error = None if is_best else error_between(before, now)
        if self.before.lacks_line:
            is_best = (
                is_best or self.is_only_move or (self.swing <= _AS_GOOD_AS_BEST and not self.may_give_away)
            )
            error = None if self.is_only_move else error
        # The small network is least sure of itself in the opening, and would mark sound gambits.
        if error and not (self.in_book and error is Grade.INACCURACY):
            return Grade.MISS if self.earlier and is_miss(self.earlier, before, now) else error
        if self.in_book:
            return Grade.BOOK
        if is_best and self.is_only_move:
            return Grade.FORCED
        return praise(self.board, self.move, self.before, self.reply) or (
            Grade.BEST if is_best else Grade.GOOD
        )

    @cached_property
    def may_give_away(self) -> bool:
        """Whether it leaves a piece to be taken, and the score falls too far for that to be a plan."""
        before, now = (score.score(mate_score=100_000) for score in (self.before.score, -self.reply.score))
        is_felt = before - now >= (2 if self.before.score.is_mate() else _FELT)
        if not is_felt or self.before.prefers(self.move) or is_mating(-self.reply.score):
            return False
        return best_capture(after(self.board, [self.move])) - worth(self.board, self.move.to_square) > 1

    @property
    def is_giveaway(self) -> bool:
        """Whether it gives a piece away, and is no error only because the game was decided."""
        return self.grade is Grade.GOOD and self.reason is not None

    @property
    def question(self) -> Question | None:
        """What the engine must be asked next, before there is a reason."""
        return self._finding if isinstance(self._finding, Question) else None

    @cached_property
    def reason(self) -> Reason | None:
        """Of an error, a piece given away, or a move that is praised. While a `question` is open, it holds
        only what needs no test."""
        return self._reason(at_a_glance=True) if isinstance(self._finding, Question) else self._finding

    @cached_property
    def _finding(self) -> Reason | Question | None:
        if self.before.lacks_line or self.reply.lacks_line:
            return None
        try:
            return self._reason(at_a_glance=False)
        except Unasked as unasked:
            return unasked.question

    def _reason(self, *, at_a_glance: bool) -> Reason | None:
        if self.grade.is_praise:
            is_tested = self.before.prefers(self.move) and not at_a_glance
            tactic = opportunity(Known(self.board, self.before, is_before=True)) if is_tested else None
            return praise_reason(self.board, (self.move, *self.reply.line), self.grade, tactic)
        if not (self.grade.is_error or (self.grade is Grade.GOOD and self.may_give_away)):
            return None
        inquiry = Inquiry(self.board, self.move, self.before, self.reply, at_a_glance=at_a_glance)
        return inquiry.reason() if self.grade.is_error else inquiry.giveaway()

    @property
    def theme(self) -> str | None:
        """The cause of the grade under its name among Lichess's puzzle themes, if it has one."""
        return self.reason.theme if self.reason else None

    def explanation(self, reader: chess.Color | None = None, notation: str = "letters") -> Explanation | None:
        """The reason in words. The side `reader` is addressed as "you"."""
        move = Explained(self.board, self.move, self.before.chances, 100 - self.reply.chances, self.haste)
        return explain(move, self.reason, Voice(reader, notation)) if self.reason else None
