"""How many blunders get a concrete cause, and how many of those causes survive a longer search."""

from collections import Counter
from collections.abc import Sequence

import chess
from chess.engine import Score

from app.core.positions import Moves, continued
from app.core.scores import final_score
from app.review import Grade, ReviewedMove
from app.review.causes import owed_by
from app.review.claims import LONGEST_COUNTED_MATE, Claim, Kind
from app.review.evaluation import LINE_PLIES, NODES, Evaluation, filled_out
from app.review.grades import is_mated, is_mating, points_lost
from app.review.ledger import balances, outcome
from app.uci.interface import Engine, Limit
from tools.bench.review.games import Reviewed

_LONGER = 10
_DRAWISH = 20  # centipawns


async def report(games: Sequence[Reviewed], engine: Engine, most: int | None) -> None:
    blunders = [(game, move) for game in games for move in game.review.moves() if move.grade is Grade.BLUNDER]
    concrete = [
        (game, move, move.claim) for game, move in blunders if move.claim and move.claim.kind.is_concrete
    ]
    causes = Counter(claim.theme or claim.kind for _, _, claim in concrete)
    print(f"Causes of {len(blunders)} blunders in {len(games)} games")
    print(f"  concrete: {len(concrete)}, {len(concrete) / max(1, len(blunders)):.1%} (target 60%)")
    print("  " + ", ".join(f"{cause} {count}" for cause, count in causes.most_common()), flush=True)
    held = 0
    for game, move, claim in concrete[:most]:
        if fault := await _fault(engine, move, claim):
            print(f"  fails: game {game.number}, {move.label}, {claim.kind}: {fault}", flush=True)
        else:
            held += 1
    checked = len(concrete[:most])
    print(f"  hold under a longer search: {held} of {checked}, {held / max(1, checked):.1%} (target 97%)")
    print(f"  Method: the move played with the named reply, and the better move, each get {_LONGER} times")
    print("  their nodes. The better move must still be better. A mate must still be there, as fast as told.")
    print("  Ten plies on, half the material claimed or more must have changed hands, unless it is")
    print("  mate, and the other line must have kept the piece, done better, or gone without.")


async def _fault(engine: Engine, move: ReviewedMove, claim: Claim) -> str | None:
    named = 1 if claim.is_missed_chance else 2
    score, played = await _longer(engine, move, claim.played[:named], _effort(move.reply))
    best, better = await _longer(engine, move, claim.better[:1], _effort(move.before))
    if best <= score:
        return f"the better move scores {best}, and the move played {score}"
    tactic = claim.tactic
    if tactic is None:
        drawn = best if claim.is_missed_chance else score
        return None if abs(drawn.score(mate_score=10_000)) <= _DRAWISH else f"no draw, but {drawn}"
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


def _effort(evaluation: Evaluation) -> int:
    """The hardest search that a claim rests on."""
    return max(each.effort for each in (evaluation, evaluation.sequel) if each)


async def _longer(engine: Engine, move: ReviewedMove, start: Moves, effort: int) -> tuple[Score, Moves]:
    """The mover's score after these first moves, and the whole line."""
    board = continued(move.board, start)
    if ending := final_score(board):
        return ending.pov(move.color), start
    best = (await engine.search(board, Limit(nodes=_LONGER * NODES[effort]))).lines[0]
    return best.score.pov(move.color), (*start, *await filled_out(engine, board, best.moves))[:LINE_PLIES]
