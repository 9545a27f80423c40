"""Whether the reasons are true: against a judge, and on sound moves in disguise."""

import asyncio
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from chess.engine import Cp

from app.core.positions import continued
from app.core.scores import centipawns
from app.reasons.reason import Cause, Reason
from app.review import Grade, ReviewedMove
from app.review.evaluation import CAREFUL, evaluate
from app.review.key_moments import is_decided
from app.review.one_move import explained
from app.uci.interface import Engine
from tools.bench.review.games import Reviewed
from tools.bench.review.judge import Judge

_SOUND_LOSS = 2  # points of win%


def errors_of(games: Iterable[Reviewed]) -> list[tuple[ReviewedMove, Reason]]:
    moves = (move for game in games for move in game.review.moves() if move.grade.is_error)
    return [(move, move.reason) for move in moves if move.reason]


def _share(outcomes: Iterable[bool]) -> str:
    counts = Counter(outcomes)
    return f"{counts[True]} of {counts.total()}, {counts[True] / max(1, counts.total()):.1%}"


async def report_judgement(games: Sequence[Reviewed], judge: Judge) -> None:
    errors = errors_of(games)
    judged = [
        (reason, await asyncio.to_thread(judge.losses, move.board, move.move, move.best_line[0]))
        for move, reason in errors
    ]
    named = (
        reason.cause is Cause.MATE or reason.material > 0 for reason, losses in judged if min(losses) >= 2
    )
    upheld = (max(losses) > 0 for reason, losses in judged if reason.material)
    serious = (
        bool(reason.cause) for move, reason in errors if move.grade.is_serious and not is_decided(move)
    )
    nodes = sum(game.review.nodes for game in games) / sum(len(game.review.played) for game in games)
    print(f"Reasons for {len(errors)} errors in {len(games)} games")
    print(f"  clear losses whose card names material or a mate: {_share(named)} (target 95%)")
    print(f"  claims of material that the judge upholds: {_share(upheld)} (target 97%)")
    print(f"  mistakes and blunders in undecided positions with a cause: {_share(serious)}")
    print(f"  nodes for 80 plies: {80 * nodes:,.0f} (target 6,500,000)")


def _kinds(reason: Reason) -> Iterator[str]:
    if reason.cause:
        how = reason.main.means if reason.main else reason.fact if reason.cause is Cause.DRAW else ""
        yield f"{reason.cause} {'missed' if reason.is_missed_chance else 'allowed'} {how}"
    if reason.lapse:
        yield f"how: {reason.lapse}"
    if reason.is_saved:
        yield "purpose: saves"
    if reason.harm and reason.chance:
        yield "purpose: wins"


async def _disguised(engine: Engine, move: ReviewedMove, fall: int) -> ReviewedMove | None:
    """None unless it is still sound under the search that an error gets."""
    before = await evaluate(engine, move.board, CAREFUL)
    reply = await evaluate(engine, continued(move.board, [move.move]), CAREFUL)
    move = ReviewedMove(move.ply, move.board, move.move, move.phase, before, reply)
    if (
        before.prefers(move.move)
        or move.loss >= _SOUND_LOSS
        or before.score.is_mate()
        or reply.score.is_mate()
    ):
        return None
    fallen = replace(move, reply=replace(reply, score=Cp(fall - centipawns(before.score))))
    return await explained(engine, fallen) if fallen.grade.is_error else None


async def report_disguise(games: Sequence[Reviewed], engine: Engine, count: int) -> None:
    rng, errors = random.Random(0), errors_of(games)
    falls = [centipawns(move.before.score) + centipawns(move.reply.score) for move, _ in errors]
    moves = [move for game in games for move in game.review.moves() if move.grade is Grade.GOOD]
    sound: list[Reason] = []
    for move in rng.sample(moves, len(moves)):
        is_wanted = len(sound) < count and move.loss < _SOUND_LOSS
        if is_wanted and (shown := await _disguised(engine, move, rng.choice(falls))) and shown.reason:
            sound.append(shown.reason)
    on_errors = Counter(kind for _, reason in errors for kind in _kinds(reason))
    on_sound = Counter(kind for reason in sound for kind in _kinds(reason))
    print(f"Each kind on {len(errors)} errors, and on {len(sound)} sound moves in disguise (target: 3 times)")
    for kind in sorted(on_errors | on_sound):
        ratio = on_errors[kind] / len(errors) * len(sound) / on_sound[kind] if on_sound[kind] else None
        print(
            f"  {kind:<32}{on_errors[kind]:>5}{on_sound[kind]:>5}  {'–' if ratio is None else f'{ratio:.1f}'}"
        )
