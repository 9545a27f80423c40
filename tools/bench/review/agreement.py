"""How well the marked moves agree with those graded from the file's own evaluations."""

import json
import random
import zlib
from collections import Counter
from collections.abc import Sequence

from app.review import encoding
from app.review.grades import error_between
from tools.bench.review.games import Reviewed

_RESAMPLES = 1000

Tally = Counter[tuple[bool, bool]]  # by (marked from the file, marked by the review)


def report(games: Sequence[Reviewed]) -> None:
    tallies = [_tally(game) for game in games]
    total = sum(tallies, Tally())
    chance = random.Random(0)
    spread = sorted(_f1(sum(chance.choices(tallies, k=len(tallies)), Tally())) for _ in range(_RESAMPLES))
    plies = sum(len(game.review.played) for game in games)
    size = sum(len(zlib.compress(json.dumps(encoding.encode(game.review)).encode(), 9)) for game in games)
    grades = Counter(move.grade for game in games for move in game.review.moves())
    print(f"Agreement on {total.total()} moves of {len(games)} games")
    print(f"  F1 {_f1(total):.3f} (target 0.82); 95% of resamples of the games give", end=" ")
    print(f"{spread[_RESAMPLES // 40]:.3f} to {spread[-_RESAMPLES // 40]:.3f}")
    print(f"  both mark {total[True, True]}, only the review {total[False, True]},", end=" ")
    print(f"only the file {total[True, False]}")
    print(f"  {sum(game.review.nodes for game in games) / plies:,.0f} nodes a ply;", end=" ")
    print(f"{80 * size / plies:,.0f} bytes saved for 80 plies, after zlib")
    print("  " + ", ".join(f"{grade} {count}" for grade, count in grades.most_common()))
    print("  Method: a move counts if the file has %eval before and after it. It is marked from the file")
    print("  if those make it an inaccuracy or worse, by the same thresholds and rules for mates.")


def _tally(reviewed: Reviewed) -> Tally:
    tally = Tally()
    for node, move in zip(reviewed.game.mainline(), reviewed.review.moves(), strict=True):
        before, after = node.parent.eval(), node.eval()
        if before is not None and after is not None:
            expected = error_between(before.pov(move.color), after.pov(move.color))
            tally[expected is not None, move.grade.is_error] += 1
    return tally


def _f1(tally: Tally) -> float:
    agreed = 2 * tally[True, True]
    return agreed / max(1, agreed + tally[True, False] + tally[False, True])
