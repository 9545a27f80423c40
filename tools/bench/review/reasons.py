"""How many errors get a reason, and whether each kind of reason tells errors from sound moves."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from chess.engine import Cp

from app.core.positions import continued
from app.core.scores import centipawns
from app.review import Grade, ReviewedMove
from app.review.causes import error_claim
from app.review.claims import Claim, Kind
from app.review.coach import probed
from app.review.evaluation import CAREFUL, Evaluation, evaluate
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

    sound = await _sound_moves(moves, engine, sound_moves)
    chance, marked = random.Random(0), [move for move in moves if _is_counted_error(move)]
    disguised = [_disguised(move, chance.choice(marked)) for move in sound] if marked else []
    on_errors = Counter(map(_kind, claims))
    controls = [
        Counter(_kind(error_claim(each.board, each.move, each.before, each.reply)) for each in some)
        for some in (sound, disguised)
    ]
    print(f"Each kind on those errors, on {len(sound)} sound moves (target: a ratio of 3), and in disguise")
    for kind, _ in sum(controls, on_errors).most_common():
        row = f"  {kind:28} {on_errors[kind]:4}"
        for others in (control[kind] for control in controls):
            ratio = f"{on_errors[kind] / len(claims) / (others / len(sound)):.1f}" if others else "-"
            row += f"  {others:4} {ratio:>5}"
        print(row)
    print(
        f"  Method: a sound move is not the engine's choice and loses under {_SOUND_LOSS} points, in a game"
    )
    print("  that is not decided. It is searched, probed and explained as an error would be. Most kinds need")
    print("  a fall in the score, which a sound move lacks. In disguise it has that of a random error,")
    print("  so that only the board and the lines can tell the two apart.")


async def _sound_moves(moves: Sequence[ReviewedMove], engine: Engine, most: int) -> list[ReviewedMove]:
    candidates, sound = list(filter(_is_sound, moves)), list[ReviewedMove]()
    random.Random(0).shuffle(candidates)
    for move in candidates:
        if len(sound) == most:
            break
        if move.reply.effort < CAREFUL or len(move.reply.line) < 2:  # a saved review keeps no line here
            move = replace(move, reply=await evaluate(engine, continued(move.board, [move.move]), CAREFUL))
        if move.before.effort < CAREFUL or len(move.before.line) < 2:
            move = replace(move, before=await evaluate(engine, move.board, CAREFUL))
        if _is_sound(move):
            questions = open_questions(move.board, move.move, move.before, move.reply)
            sound.append(await probed(engine, move, questions))
    return sound


def _is_counted_error(move: ReviewedMove) -> bool:
    return move.grade.is_error and not (move.before.score.is_mate() or move.reply.score.is_mate())


def _disguised(move: ReviewedMove, error: ReviewedMove) -> ReviewedMove:
    """With the error's distances from the best move to the move played, and to the second best."""
    best, ours = centipawns(error.before.score), centipawns(move.before.score)
    shift = best + centipawns(error.reply.score) - ours - centipawns(move.reply.score)
    second = move.before.runner_up
    if second and error.before.runner_up:
        second = replace(second, score=Cp(ours - best + centipawns(error.before.runner_up.score)))
    probes = {way: _shifted(each, shift * (-1) ** len(way)) for way, each in move.reply.probes.items()}
    reply = replace(_shifted(move.reply, shift), probes=probes)
    return replace(move, before=replace(move.before, runner_up=second), reply=reply)


def _shifted(evaluation: Evaluation, shift: int) -> Evaluation:
    score = evaluation.score
    return replace(evaluation, score=score if score.is_mate() else Cp(centipawns(score) + shift))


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
