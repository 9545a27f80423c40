"""A verdict on a single move: one just played, one tried on the board, or a second try at a mistake."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import chess

from app.core.positions import continued
from app.review.evaluation import CAREFUL, DEEP, Evaluation, evaluate
from app.review.grades import ACCEPTED_LOSS, Grade
from app.review.moves import ReviewedMove
from app.review.phases import phase_of
from app.review.probes import Question, ask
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
    return await probed(engine, verdict, verdict.questions) if verdict.grade in explains else verdict


async def retry(engine: Engine, mistake: ReviewedMove, move: chess.Move) -> tuple[bool, ReviewedMove]:
    """Whether another try at a mistake is good enough, and the verdict on it."""
    if move == mistake.move:
        return False, mistake
    reply = await evaluate(engine, continued(mistake.board, [move]), DEEP)
    verdict = ReviewedMove(mistake.ply, mistake.board, move, mistake.phase, mistake.before, reply)
    return verdict.loss <= ACCEPTED_LOSS, await probed(engine, verdict, verdict.questions)


async def probed(engine: Engine, move: ReviewedMove, questions: Iterable[Question]) -> ReviewedMove:
    """The move, with the answers to these questions."""
    before, reply, position = move.before, move.reply, continued(move.board, [move.move])
    for question in questions:
        if question.is_before:
            before = await ask(engine, move.board, before, question.moves)
        else:
            reply = await ask(engine, position, reply, question.moves)
    return replace(move, before=before, reply=reply)
