"""How many claims of material or mate survive a longer search."""

import random
from collections.abc import Sequence

import chess
from chess.engine import Score

from app.core.positions import Moves, continued
from app.core.scores import final_score
from app.review import ReviewedMove
from app.review.claims import LONGEST_COUNTED_MATE, Claim, Kind
from app.review.evaluation import LINE_PLIES, NODES, filled_out
from app.review.grades import is_mated, is_mating, points_lost
from app.review.ledger import balances, outcome, owed_by
from app.uci.interface import Engine, Limit
from tools.bench.review.games import Reviewed

_LONGER = 10
_CHECKED = (
    Kind.ALLOWS_MATE,
    Kind.MISSES_MATE,
    Kind.LOSES_MATERIAL,
    Kind.MISSES_MATERIAL,
    Kind.MISSES_RECAPTURE,
)


async def report(games: Sequence[Reviewed], engine: Engine, most: int | None) -> None:
    errors = [(game, move) for game in games for move in game.review.moves() if move.grade.is_error]
    concrete = [
        (game, move, move.claim) for game, move in errors if move.claim and move.claim.kind in _CHECKED
    ]
    random.Random(0).shuffle(concrete)
    print(
        f"Claims of material or mate: {len(concrete)} among {len(errors)} errors in {len(games)} games",
        flush=True,
    )
    held = 0
    for game, move, claim in concrete[:most]:
        if fault := await _fault(engine, move, claim):
            print(f"  fails: game {game.number}, {move.label}, {claim.kind}: {fault}", flush=True)
        else:
            held += 1
    checked = len(concrete[:most])
    print(f"  hold under a longer search: {held} of {checked}, {held / max(1, checked):.1%} (target 98%)")
    print(f"  Method: the move played with the named reply, and the better move, each get {_LONGER} times")
    print("  their nodes. The better move must still be better. A mate must still be there, as fast as told.")
    print("  Ten plies on, half the material claimed or more must have changed hands, unless it is")
    print("  mate, and the other line must have kept the piece, done better, or gone without.")


async def _fault(engine: Engine, move: ReviewedMove, claim: Claim) -> str | None:
    named = 1 if claim.is_missed_chance else 2
    score, played = await _longer(engine, move, claim.played[:named], move.reply.effort)
    best, better = await _longer(engine, move, claim.better[:1], move.before.effort)
    if best <= score:
        return f"the better move scores {best}, and the move played {score}"
    tactic = claim.tactic
    assert tactic is not None
    if tactic.mate_in:
        winner = best if claim.is_missed_chance else -score
        # The searches start a move into the mate.
        in_time = (winner.mate() or 0) < tactic.mate_in or tactic.mate_in > LONGEST_COUNTED_MATE
        return None if is_mating(winner) and in_time else f"only {winner}"
    assert tactic.gain is not None
    if is_mating(best) if claim.is_missed_chance else is_mated(score):
        return None
    if points_lost(best, score) <= 0:
        return "the two moves are as good as each other"
    owed = owed_by(move.board, move.move, claim.better)
    played_points, better_points = (balances(move.board, line, owed) for line in (played, better))
    net, better_net = outcome(played_points), outcome(better_points)
    changed, avoids = better_net, better_net > net
    if claim.kind is Kind.LOSES_MATERIAL:
        pieces = set(tactic.gain.won) - {chess.PAWN}
        keeps_the_piece = bool(pieces) and not any(set(point.lost) - {chess.PAWN} for point in better_points)
        changed, avoids = -net, avoids or keeps_the_piece
    if 2 * changed < tactic.gain.net or not avoids:
        return f"{tactic.gain.net} claimed, but the lines end on {net:+} and {better_net:+}"
    return None


async def _longer(engine: Engine, move: ReviewedMove, start: Moves, effort: int) -> tuple[Score, Moves]:
    """The mover's score after these first moves, and the whole line."""
    board = continued(move.board, start)
    if ending := final_score(board):
        return ending.pov(move.color), start
    best = (await engine.search(board, Limit(nodes=_LONGER * NODES[effort]))).lines[0]
    return best.score.pov(move.color), (*start, *await filled_out(engine, board, best.moves))[:LINE_PLIES]
