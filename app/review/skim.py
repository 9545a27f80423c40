"""A review at a tenth of the cost, which finds the mistakes and their causes and is never shown."""

from app.review.evaluation import QUICK, SKIM, evaluate
from app.review.grades import INACCURACY_LOSS, MISTAKE_LOSS
from app.review.moves import ReviewedMove
from app.review.questions import ask
from app.review.review import Review
from app.uci.interface import Engine

OPENING_PLIES = 20  # in which inaccuracies are wanted too, since they come again
_DOUBT = 0.7  # of a loss: so little of it may show in the first search


async def skim(review: Review, engine: Engine) -> None:
    """It adds only what is missing, so a whole review costs nothing. Raises `EngineError`."""
    backwards = range(len(review.played), -1, -1)
    for ply in backwards:
        if review.evaluations[ply] is None:
            await _search(review, engine, ply, SKIM)
    for ply in backwards:
        if (move := review.move(ply)) and _is_suspect(move):
            for side, known in ((ply, move.reply), (ply - 1, move.before)):
                if known.effort < QUICK or known.lacks_line:
                    await _search(review, engine, side, QUICK)
    for ply in backwards:
        while (move := review.move(ply)) and move.loss >= MISTAKE_LOSS and (question := move.question):
            side, known = (ply - 1, move.before) if question.is_before else (ply, move.reply)
            review.record(side, await ask(engine, review.positions[side], known, question, skimming=True))


def _is_suspect(move: ReviewedMove) -> bool:
    least = INACCURACY_LOSS if move.ply <= OPENING_PLIES and not move.in_book else MISTAKE_LOSS
    return move.loss >= _DOUBT * least


async def _search(review: Review, engine: Engine, ply: int, effort: int) -> None:
    found = await evaluate(engine, review.positions[ply], effort)
    review.record(ply, found.in_place_of(review.evaluations[ply]))
