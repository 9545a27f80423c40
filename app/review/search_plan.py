"""Which position to search next, and how hard.

A quick pass gives every move a grade. A careful one follows wherever a grade is bad, doubtful or may be
praise. Deep searches test blunders, and questions test each error's reason. Each pass runs from the last
move to the first, so the engine still knows what the move played leads to when it weighs the others. The
choice depends only on the review, so a saved review resumes where it stopped.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import chess

from app.core.positions import after
from app.core.scores import centipawns
from app.motifs.safety import best_capture
from app.reasons.captures import gained
from app.review.evaluation import CAREFUL, DEEP, GLANCE, NODES, QUICK, evaluate
from app.review.grades import MISTAKE_LOSS, Grade
from app.review.moves import ReviewedMove
from app.review.questions import Question, ask
from app.review.review import Review
from app.uci.interface import Engine

_NODES_PER_PLY = 48_000
_USUAL_PLIES = 80
_SHORT_GAME_BONUS = 15_000  # for each ply short of the usual: a share of the waiting time that it saves
# The shares of the budget at which these searches stop. A game full of blunders may overdraw it.
_SHARE_FOR_DOUBTS = 0.85
_SHARE_FOR_CAUSES = 1.15
_SHARE_WITH_REASONS = 1.5  # of a usual game, for the progress bar

# The loss, in points of win%, from which a quick search may have taken an error for a good move.
_DOUBTFUL_LOSS = 2
_DOUBTFUL_LOSS_OF_BEST = 4
_FAR_AHEAD = 600  # centipawns; from here on there may be a mate that the search has not seen
_NEAR_MATE = 800  # from here on, a quick search misses a mate in one position of five


@dataclass(frozen=True)
class _Search:
    ply: int
    effort: int = QUICK
    is_for_runner_up: bool = False
    question: Question | None = None


async def analyse(review: Review, engine: Engine, on_progress: Callable[[], None] = lambda: None) -> None:
    """Complete a review. Cancel the task to stop: the review keeps what it has, and can be resumed."""
    while not review.is_complete:
        if search := next(_wanted(review), None):
            await _run(search, review, engine)
        else:
            review.is_complete = review.is_probed = True
        on_progress()


def progress(review: Review) -> float:
    """From 0 to 1. A game with few doubtful moves ends early."""
    return 1.0 if review.is_complete else min(0.99, review.nodes / (_SHARE_WITH_REASONS * _budget(review)))


async def _run(search: _Search, review: Review, engine: Engine) -> None:
    board, known = review.positions[search.ply], review.evaluations[search.ply]
    if known and search.question:
        found = await ask(engine, board, known, search.question)
    elif known and search.is_for_runner_up:
        found = replace(known, runner_up=await evaluate(engine, board, search.effort, without=known.line[0]))
    else:
        found = (await evaluate(engine, board, search.effort)).in_place_of(known)
    review.record(search.ply, found)
    review.nodes += search.question.nodes(found) if search.question else NODES[search.effort]
    review.analyst = engine.name


def _budget(review: Review) -> int:
    plies = len(review.played)
    return _NODES_PER_PLY * (plies + 1) + _SHORT_GAME_BONUS * max(0, _USUAL_PLIES - plies)


def _wanted(review: Review) -> Iterator[_Search]:
    """The searches still to do, in order. Only the first is meant: its answer may change the others."""
    backwards = list(enumerate(review.evaluations))[::-1]
    # A newly started engine is slow until the browser has optimised it, and the first grade should not wait.
    yield from (_Search(ply, GLANCE) for ply, known in backwards[:2] if known is None)
    yield from (_Search(ply, QUICK) for ply, known in backwards if known is None or known.effort < QUICK)
    moves, budget = review.moves()[::-1], _budget(review)
    for move in moves:
        if _needs_care(move) or (_is_doubtful(move) and review.nodes < _SHARE_FOR_DOUBTS * budget):
            yield from _both_sides(move, CAREFUL)
        elif (move.before.lacks_line or move.reply.lacks_line) and move.may_give_away:
            yield from _both_sides(move, QUICK)
    yield from filter(None, map(_runner_up, moves))
    if review.nodes + NODES[DEEP] <= _SHARE_FOR_CAUSES * budget:
        yield from filter(None, map(_confirmation, moves))
    for move in moves:
        if question := move.question:
            yield _Search(move.ply - question.is_before, question=question)


def _both_sides(move: ReviewedMove, effort: int) -> Iterator[_Search]:
    for ply, evaluation in ((move.ply, move.reply), (move.ply - 1, move.before)):
        if evaluation.effort < effort or evaluation.lacks_line:
            yield _Search(ply, effort)


def _is_doubtful(move: ReviewedMove) -> bool:
    if move.reply.is_given:
        return False
    if move.before.score.is_mate() != move.reply.score.is_mate():
        return True
    if not move.before.score.is_mate() and abs(centipawns(move.before.score)) >= _NEAR_MATE:
        return True
    # If the engine's own choice seems to lose, it had not seen far enough when it chose.
    return move.swing >= (_DOUBTFUL_LOSS_OF_BEST if move.before.prefers(move.move) else _DOUBTFUL_LOSS)


def _needs_care(move: ReviewedMove) -> bool:
    """No move is marked on a quick search alone."""
    return move.grade.is_error or move.is_offer or _stands_out(move)


def _runner_up(move: ReviewedMove) -> _Search | None:
    """Praise, and a drill on a mistake, need to know the second best move."""
    before = move.before
    is_best_offer = move.is_offer and before.prefers(move.move)
    if not (move.grade.is_serious or is_best_offer or move.may_be_great) or move.is_only_move:
        return None
    if before.runner_up is None:
        return _Search(move.ply - 1, QUICK, is_for_runner_up=True)
    is_open = before.runner_up.effort < CAREFUL and (is_best_offer or _stands_out(move))
    return _Search(move.ply - 1, CAREFUL, is_for_runner_up=True) if is_open else None


def _stands_out(move: ReviewedMove) -> bool:
    """Whether it is far enough ahead of the second best that a careful search might call it great."""
    return move.may_be_great and move.before.margin >= 0.7 * MISTAKE_LOSS


def _confirmation(move: ReviewedMove) -> _Search | None:
    """The deep search that an error's cause should stand before it is told."""
    if not move.grade.is_error or min(move.before.effort, move.reply.effort) < CAREFUL:
        return None
    if move.before.score.is_mate() != move.reply.score.is_mate():
        # Far ahead, the mate may be there on both sides of the move, and out of sight on one.
        is_before = move.reply.score.is_mate()
        if abs(centipawns((move.before if is_before else move.reply).score)) < _FAR_AHEAD:
            return None
    elif move.grade is Grade.BLUNDER and not _is_on_the_surface(move):
        lines = (move.best_line, (move.move, *move.reply.line))
        is_before = sum(gained(move.board, line) for line in lines) > 0  # more missed than lost
    else:
        return None
    ply, evaluation = (move.ply - 1, move.before) if is_before else (move.ply, move.reply)
    return _Search(ply, DEEP) if evaluation.effort < DEEP else None


def _is_on_the_surface(move: ReviewedMove) -> bool:
    """A mate, the end of the game, or a piece that can simply be taken."""
    if move.reply.score.is_mate() or not move.reply.line:
        return True
    sides = ((move.board, move.before), (after(move.board, [move.move]), move.reply))
    return any(best_capture(board, chess.BB_SQUARES[each.line[0].to_square]) > 1 for board, each in sides)
