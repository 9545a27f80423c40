"""Which position to search next, and how hard.

A quick pass gives every move a grade. What is left of a fixed budget of nodes then goes where it is most
likely to change one. The choice depends only on the review, so a saved review resumes where it stopped.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from app.game.score import centipawns
from app.review.claims import Claim
from app.review.evaluation import CAREFUL, DEEP, NODES, QUICK, evaluate
from app.review.grades import INACCURACY_LOSS, MISTAKE_LOSS, Grade
from app.review.moves import ReviewedMove
from app.review.praise import is_alive, is_obvious, is_sound, sacrificed_square
from app.review.review import Review
from app.uci.search import Engine

_NODES_PER_PLY = 44_000
_USUAL_PLIES = 80
_SHORT_GAME_BONUS = 15_000  # for each ply short of the usual: a share of the waiting time that it saves

# How far a move's loss may be from the truth at each effort, in points of win%.
_NOISE = (2.2, 1.7)
# The urgency of a search is, roughly, the chance that it mends a grade, for the price of a careful one.
_NEEDED = 1.0
_CONFIRMING = 0.3
_NOT_WORTH_IT = 0.012
_FAR_AHEAD = 600  # centipawns; from here on there may be a mate that the search has not seen


@dataclass(frozen=True)
class _Search:
    ply: int
    effort: int
    for_runner_up: bool = False


async def analyse(review: Review, engine: Engine, on_progress: Callable[[], None] = lambda: None) -> None:
    """Complete a review. Cancel the task to stop: the review keeps what it has, and can be resumed."""
    while not review.is_complete:
        if search := _next_search(review):
            await _run(search, review, engine)
        else:
            review.is_complete = True
        on_progress()


def progress(review: Review) -> float:
    """From 0 to 1. A game with few doubtful moves ends early."""
    return 1.0 if review.is_complete else min(0.99, review.nodes / _budget(review))


async def _run(search: _Search, review: Review, engine: Engine) -> None:
    board, known = review.positions[search.ply], review.evaluations[search.ply]
    if known and search.for_runner_up:
        found = replace(known, runner_up=await evaluate(engine, board, search.effort, without=known.line[0]))
    else:
        found = await evaluate(engine, board, search.effort)
        if known and found.prefers(known.line[0]):
            found = replace(found, runner_up=known.runner_up)
    review.record(search.ply, found)
    review.nodes += NODES[search.effort]
    review.analyst = engine.name


def _budget(review: Review) -> int:
    plies = len(review.played)
    return _NODES_PER_PLY * (plies + 1) + _SHORT_GAME_BONUS * max(0, _USUAL_PLIES - plies)


def _next_search(review: Review) -> _Search | None:
    # Always last position first: the engine then knows how the game went on from the earlier ones.
    for ply in reversed(range(len(review.positions))):
        if review.evaluations[ply] is None:
            return _Search(ply, QUICK)
    urgency: dict[_Search, float] = {}
    for move in reversed(review.moves()):
        for search, amount in _wishes(move):
            urgency[search] = min(_NEEDED, urgency.get(search, 0) + amount)
    if max(urgency.values(), default=0) < _NOT_WORTH_IT:
        return None
    search = max(urgency, key=urgency.__getitem__)
    is_affordable = review.nodes + NODES[search.effort] <= _budget(review)
    return search if is_affordable or urgency[search] == _NEEDED else None


@lru_cache(maxsize=1024)
def _wishes(move: ReviewedMove) -> list[tuple[_Search, float]]:
    """The searches that would tell more about a move, each with its urgency."""
    wishes = [(search, _NEEDED) for search in _needs(move)]
    if search := _confirmation(move):
        wishes.append((search, _CONFIRMING))
    for ply, evaluation in ((move.ply, move.reply), (move.ply - 1, move.before)):
        if evaluation.effort < DEEP and not evaluation.score.is_mate():
            price = NODES[evaluation.effort + 1] / NODES[CAREFUL]
            urgency = _doubt(move, _NOISE[evaluation.effort]) / price
            wishes.append((_Search(ply, evaluation.effort + 1), min(urgency, _NEEDED / 3)))
    return wishes


def _needs(move: ReviewedMove) -> Iterator[_Search]:
    """No move is marked on a quick search alone, and some marks need to know the second best move."""
    before, reply = move.before, move.reply
    is_best = before.prefers(move.move)
    is_offer = (
        not move.in_book and is_sound(before, reply) and sacrificed_square(move.board, move.move) is not None
    )
    stands_out = before.margin >= 0.7 * MISTAKE_LOSS, Grade
    may_be_great = is_best and not move.in_book and is_alive(before) and not is_obvious(move.board, move.move)
    if move.grade.is_error or is_offer or (may_be_great and stands_out):
        if reply.effort < CAREFUL:
            yield _Search(move.ply, CAREFUL)
        if before.effort < CAREFUL:
            yield _Search(move.ply - 1, CAREFUL)
            return
    if (
        move.grade.is_serious or may_be_great or (is_offer and is_best)
    ) and move.board.legal_moves.count() > 1:
        if before.runner_up is None:
            yield _Search(move.ply - 1, QUICK, for_runner_up=True)
        elif before.runner_up.effort < CAREFUL and is_best and (stands_out or is_offer):
            yield _Search(move.ply - 1, CAREFUL, for_runner_up=True)


def _confirmation(move: ReviewedMove) -> _Search | None:
    """The deep search that an error's cause should stand before it is told."""
    if not move.grade.is_error or min(move.before.effort, move.reply.effort) < CAREFUL:
        return None
    if move.before.score.is_mate() != move.reply.score.is_mate():
        # Far ahead, the mate may be there on both sides of the move, and out of sight on one.
        is_before = move.reply.score.is_mate()
        if abs(centipawns((move.before if is_before else move.reply).score)) < _FAR_AHEAD:
            return None
    elif move.grade is Grade.BLUNDER and move.claim and not _is_on_the_surface(move.claim):
        is_before = move.claim.is_missed_chance
    else:
        return None
    ply, evaluation = (move.ply - 1, move.before) if is_before else (move.ply, move.reply)
    return _Search(ply, DEEP) if evaluation.effort < DEEP else None


def _is_on_the_surface(claim: Claim) -> bool:
    return bool(claim.tactic and (claim.tactic.mate_in or claim.lapse or len(claim.tactic.moves) == 1))


def _doubt(move: ReviewedMove, noise: float) -> float:
    """Roughly the chance that the move is on the wrong side of the line between good and inaccurate."""
    before, reply = move.before, move.reply
    swing = before.chances + reply.chances - 100
    if before.prefers(move.move):
        # If the engine's own choice seems to lose, it had not seen far enough when it chose.
        return 0.25 if swing >= INACCURACY_LOSS else 0
    if before.score.is_mate() != reply.score.is_mate() and swing < MISTAKE_LOSS:
        return 0.5
    doubt = 0.5 * math.exp(-abs(swing - INACCURACY_LOSS) / (noise * (1.5 if swing > INACCURACY_LOSS else 1)))
    return max(doubt, 0.12) if abs(centipawns(before.score)) >= _FAR_AHEAD else doubt
