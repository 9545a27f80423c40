"""A verdict on a single move: one just played, one tried on the board, or a second try at a mistake."""

from collections.abc import Sequence
from dataclasses import replace

import chess

from app.core.positions import continued
from app.review.evaluation import CAREFUL, DEEP, Evaluation, evaluate
from app.review.grades import ACCEPTED_LOSS, Grade
from app.review.moves import ReviewedMove
from app.review.phases import phase_of
from app.review.questions import ask
from app.uci.interface import Engine


async def judge(
    engine: Engine,
    board: chess.Board,
    move: chess.Move,
    *,
    efforts: Sequence[int] = (CAREFUL, DEEP),
    explains: Sequence[Grade] = tuple(Grade),
    known: Evaluation | None = None,
) -> ReviewedMove:
    """Grade one move by itself, and probe for its reason if it gets a grade that it `explains`.

    A blunder is searched again before it is called one. What a review has `known` of `board` stands.
    """
    position = continued(board, [move])
    for effort in efforts:
        reply = await evaluate(engine, position, effort)
        before = (
            known
            if known and known.line and known.effort >= CAREFUL
            else await evaluate(engine, board, effort)
        )
        verdict = ReviewedMove(len(position.move_stack), board.copy(), move, phase_of(board), before, reply)
        if verdict.grade is not Grade.BLUNDER:
            break
    return await explained(engine, verdict) if verdict.grade in explains else verdict


async def retry(engine: Engine, mistake: ReviewedMove, move: chess.Move) -> tuple[bool, ReviewedMove]:
    """Whether another try at a mistake is good enough, and the verdict on it."""
    if move == mistake.move:
        return False, mistake
    reply = await evaluate(engine, continued(mistake.board, [move]), DEEP)
    verdict = ReviewedMove(mistake.ply, mistake.board, move, mistake.phase, mistake.before, reply)
    return verdict.loss <= ACCEPTED_LOSS, await explained(engine, verdict)


async def explained(engine: Engine, move: ReviewedMove) -> ReviewedMove:
    """The move, with every answer that its reason needs."""
    while question := move.question:
        if question.is_before:
            move = replace(move, before=await ask(engine, move.board, move.before, question))
        else:
            move = replace(
                move, reply=await ask(engine, continued(move.board, [move.move]), move.reply, question)
            )
    return move
