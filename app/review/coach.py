"""A verdict on a single move: one just played, or a second try at a mistake."""

from dataclasses import replace

import chess

from app.core.positions import continued
from app.review.evaluation import CAREFUL, DEEP, evaluate
from app.review.grades import ACCEPTED_LOSS, Grade
from app.review.moves import ReviewedMove
from app.review.phases import phase_of
from app.review.sequels import needs_sequel, with_sequel
from app.uci.interface import Engine


async def judge(engine: Engine, board: chess.Board, move: chess.Move) -> ReviewedMove:
    """Grade one move by itself. A blunder is searched again before it is called one."""
    position = continued(board, [move])
    for effort in (CAREFUL, DEEP):
        reply = await evaluate(engine, position, effort)
        before = await evaluate(engine, board, effort)
        verdict = ReviewedMove(len(position.move_stack), board.copy(), move, phase_of(board), before, reply)
        if verdict.grade is not Grade.BLUNDER:
            return verdict
    if not (verdict.claim and needs_sequel(verdict.claim)):
        return verdict
    if verdict.claim.is_missed_chance:
        return replace(verdict, before=await with_sequel(engine, board, before))
    return replace(verdict, reply=await with_sequel(engine, position, reply))


async def retry(engine: Engine, mistake: ReviewedMove, move: chess.Move) -> tuple[bool, ReviewedMove]:
    """Whether another try at a mistake is good enough, and the verdict on it."""
    if move == mistake.move:
        return False, mistake
    reply = await evaluate(engine, continued(mistake.board, [move]), DEEP)
    verdict = ReviewedMove(mistake.ply, mistake.board, move, mistake.phase, mistake.before, reply)
    return verdict.loss <= ACCEPTED_LOSS, verdict
