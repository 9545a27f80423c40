"""A second opinion on a win of material, from a search that starts with the loser to move.

Where several defences score alike, an engine's line may hold one that sheds far more than it must.
"""

from dataclasses import replace

import chess

from app.core.positions import Moves, continued
from app.review.claims import Claim, Tactic
from app.review.evaluation import DEEP, LINE_PLIES, Evaluation, evaluate
from app.review.grades import is_mated
from app.review.ledger import Balance, Pieces, at_horizon, balances, tally
from app.uci.interface import Engine


def needs_sequel(claim: Claim) -> bool:
    """Of the wins of material, only a piece won by a motif is sure without one."""
    tactic = claim.tactic
    return bool(tactic and tactic.gain and not (tactic.motif and tactic.worth > 1))


async def with_sequel(engine: Engine, board: chess.Board, evaluation: Evaluation) -> Evaluation:
    position = continued(board, evaluation.line[:1])
    return replace(evaluation, sequel=await evaluate(engine, position, DEEP))


def sure_gain(board: chess.Board, start: Moves, sequel: Evaluation | None, owed: Pieces) -> Balance | None:
    """What the last move of `start` wins against the defence in `sequel`. None if that shows no defence."""
    if sequel is None or is_mated(sequel.score):
        return None
    line = (*start, *sequel.line[: LINE_PLIES - 1])
    points = balances(board, line, owed)
    # A run of checks and captures may last beyond the horizon, or to the end of the line.
    counted = [point for point in (at_horizon(points), *points) if point.plies]
    if not counted:
        return None if tally(board, line).plies else Balance()
    return counted[0] if len(start) % 2 else -counted[0]


def bears_out(sure: Balance, tactic: Tactic) -> bool:
    """Half the gain must be left. A piece that is simply taken stays taken, though pawns are had for it."""
    keeps_the_piece = len(tactic.moves) == 1 and sure.won[:1] > (chess.PAWN,) and sure.net > 0
    return keeps_the_piece or 2 * sure.net >= tactic.worth
