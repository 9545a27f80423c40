"""How many errors get a reason, and whether each kind of reason tells errors from sound moves."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from app.core.positions import continued
from app.review import Grade, ReviewedMove
from app.review.causes import error_claim
from app.review.claims import Claim, Kind
from app.review.coach import probed
from app.review.evaluation import CAREFUL, evaluate
from app.review.probes import open_questions
from app.uci.interface import Engine
from tools.bench.review.games import Reviewed

_SOUND_LOSS = 2  # points of win%
_UNDECIDED = (10, 90)  # win%; beyond these every move is sound


async def report(games: Sequence[Reviewed], engine: Engine, sound_moves: int) -> None:
    moves = [move for game in games for move in game.review.moves()]
    errors = [(move.grade, move.claim) for move in moves if move.grade.is_error and move.claim]
    claims, blunders = (
        [claim for grade, claim in errors if grade in kept] for kept in (Grade, [Grade.BLUNDER])
    )
    print(f"Reasons for {len(claims)} errors in {len(games)} games")
    for name, some, target in (("errors", claims, 10), ("blunders", blunders, 3)):
        causeless = [claim for claim in some if claim.kind is Kind.UNEXPLAINED]
        bare = sum(claim.purpose is None for claim in causeless)
        print(f"  {name} that do not say what goes wrong: {_share(len(causeless), len(some))}")
        print(f"  {name} with only 'X was better': {_share(bare, len(some))} (target {target}%)")
    with_purpose = sum(claim.purpose is not None for claim in claims)
    print(f"  errors that say what the better move does: {_share(with_purpose, len(claims))} (target 70%)")

    sound = await _sound_claims(moves, engine, sound_moves)
    on_errors, on_sound = Counter(map(_kind, claims)), Counter(map(_kind, sound))
    print(f"Each kind on those errors, and on {len(sound)} sound moves (target: a ratio of 3)")
    for kind, count in (on_errors + on_sound).most_common():
        others = count - on_errors[kind]
        ratio = f"{on_errors[kind] / len(claims) / (others / len(sound)):.1f}" if others else "-"
        print(f"  {kind:28} {on_errors[kind]:4} {others:4} {ratio:>5}")
    print(
        f"  Method: a sound move is not the engine's choice and loses under {_SOUND_LOSS} points, in a game"
    )
    print("  that is not decided. It is searched, probed and explained as an error would be.")


async def _sound_claims(moves: Sequence[ReviewedMove], engine: Engine, most: int) -> list[Claim]:
    candidates, claims = list(filter(_is_sound, moves)), list[Claim]()
    random.Random(0).shuffle(candidates)
    for move in candidates:
        if len(claims) == most:
            break
        if move.reply.effort < CAREFUL or len(move.reply.line) < 2:  # a saved review keeps no line here
            move = replace(move, reply=await evaluate(engine, continued(move.board, [move.move]), CAREFUL))
        if move.before.effort < CAREFUL or len(move.before.line) < 2:
            move = replace(move, before=await evaluate(engine, move.board, CAREFUL))
        if _is_sound(move):
            move = await probed(engine, move, open_questions(move.board, move.move, move.before, move.reply))
            claims.append(error_claim(move.board, move.move, move.before, move.reply))
    return claims


def _is_sound(move: ReviewedMove) -> bool:
    is_open = _UNDECIDED[0] < move.before.chances < _UNDECIDED[1]
    return is_open and move.grade is Grade.GOOD and move.loss < _SOUND_LOSS


def _kind(claim: Claim) -> str:
    """Where no harm is named, the better move's purpose is the reason."""
    if claim.kind is Kind.UNEXPLAINED and claim.purpose:
        return f"better: {claim.purpose.aim}"
    if claim.reply_purpose:
        return f"reply: {claim.reply_purpose.aim}"
    return claim.change.feature if claim.change else claim.kind


def _share(count: int, total: int) -> str:
    return f"{count} of {total}, {count / max(1, total):.1%}"
