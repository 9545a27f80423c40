"""Two questions on a game of one's own: what does that move threaten, and is this move safe?"""

from collections.abc import Sequence

import chess

from app.core.positions import Moves, after, continued
from app.reasons.reason import Tactic
from app.review.evaluation import CAREFUL, Evaluation, evaluate
from app.review.grades import ACCEPTED_LOSS, MISTAKE_LOSS
from app.review.hints import find_tactic
from app.review.questions import PASS
from app.train.exercise import Judgement
from app.uci.interface import Engine


class DangerExercise:
    """The solver moves for the opponent, to show the `danger`. Where there is none, the answer is a pass."""

    has_alternatives = True
    mistake = None

    def __init__(
        self, engine: Engine, start: chess.Board, lead_in: Moves, best: Evaluation, danger: Tactic | None
    ) -> None:
        self._engine, self._best = engine, best
        self.start, self.lead_in, self.danger = start, lead_in, danger
        self.solver = after(start, lead_in).turn

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        is_right = move in self.solution(board)
        if move and self.danger and not is_right:
            reply = await evaluate(self._engine, continued(board, [move]), CAREFUL)
            is_as_quick = self._best.score.is_mate() == reply.score.is_mate()
            is_right = is_as_quick and self._best.chances + reply.chances - 100 <= ACCEPTED_LOSS
        return Judgement(is_right, is_finished=is_right)

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        return (*self.lead_in, self.danger.moves[0] if self.danger else PASS)[len(board.move_stack) :]


async def danger_after(engine: Engine, board: chess.Board, move: chess.Move) -> DangerExercise | None:
    """With a pass for `move`, it asks what the last move on `board` threatens.

    None unless the answer is plain: a tactic that turns the game, or none and no loss. Raises `EngineError`.
    """
    position = after(board, [move]).copy(stack=bool(move))
    if position.is_game_over() or (not move and (board.is_check() or not board.move_stack)):
        return None
    before = await evaluate(engine, board, CAREFUL)
    best, danger = await find_tactic(engine, position, CAREFUL)
    loss = before.chances + best.chances - 100
    if not (loss >= MISTAKE_LOSS if danger else loss <= ACCEPTED_LOSS):
        return None
    start = board.copy(stack=1)
    lead_in = (move,) if move else (start.pop(), PASS)
    return DangerExercise(engine, start.copy(stack=False), lead_in, best, danger)
