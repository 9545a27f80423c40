"""A mistake to put right, in a drill or in the review: any move that the analyst finds sound will do."""

from collections.abc import Sequence

import chess

from app.review import ReviewedMove
from app.review.grades import ACCEPTED_LOSS
from app.review.one_move import judge, retry
from app.train.drills_from_reviews import mistake_of, reviewed_mistake
from app.train.exercise import Exercise, Judgement, LineExercise
from app.train.repeats import Card
from app.uci.interface import Engine


class BetterMoveExercise:
    """`reviewed` is the mistake as the review saw it. Drills of the first release lack it."""

    has_alternatives = True

    def __init__(
        self,
        engine: Engine,
        start: chess.Board,
        line: Sequence[chess.Move],
        mistake: chess.Move | None,
        reviewed: ReviewedMove | None,
    ) -> None:
        """`line` is the lead-in, if any, and then the best move."""
        self._engine = engine
        self._line = tuple(line)
        self._reviewed = reviewed
        self.start, self.lead_in, self.mistake = start, self._line[:-1], mistake
        self.solver = start.turn != bool(self.lead_in)

    @classmethod
    def of_mistake(cls, engine: Engine, mistake: ReviewedMove) -> "BetterMoveExercise":
        return cls(engine, mistake.board.copy(stack=False), mistake.best_line[:1], mistake.move, mistake)

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        if move == self.mistake:
            return Judgement(False)
        if self._reviewed:
            is_sound, verdict = await retry(self._engine, self._reviewed, move)
        else:
            verdict = await judge(self._engine, board, move)
            is_sound = verdict.loss <= ACCEPTED_LOSS
        is_right = is_sound or move == self._line[-1]
        return Judgement(is_right, is_finished=is_right, verdict=verdict)

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        return self._line[len(board.move_stack) :]


class DamagedCardError(Exception):
    pass


def exercise_of(card: Card, engine: Engine) -> Exercise:
    """Raises `DamagedCardError` if its position or its moves are impossible."""
    puzzle, origin = card.puzzle, card.origin
    try:
        start, line, mistake = puzzle.board(), puzzle.line(), mistake_of(card)
    except (ValueError, IndexError) as error:
        raise DamagedCardError from error
    if len(puzzle.moves) < 2:
        raise DamagedCardError
    if origin and origin.has_alternatives:
        return BetterMoveExercise(engine, start, line, mistake, reviewed_mistake(card))
    return LineExercise(puzzle, mistake)
