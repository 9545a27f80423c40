"""Whether a diagnosis holds on real players: in two halves of their games, and under whole reviews."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from app.game.game import Game
from app.habits.diagnosis import Diagnosis, Played
from app.habits.findings import Sides
from tools.bench.habits.games import examined, read_games

_PLAYER = "player"
_WINDOW, _STEP = 200, 100
_LOTS = 50  # for each window
_REVIEWED = 60


def _played(games: Iterable[tuple[Game, Sides]]) -> list[Played]:
    return [Played.of(game, game.white.name == _PLAYER, sides) for game, sides in games]


def _ranking(diagnosis: Diagnosis) -> str:
    return ", ".join(f"{leak.habit} {leak.cost:.2f}" for leak in diagnosis.leaks[:4])


def _top(diagnosis: Diagnosis) -> list[str]:
    return [leak.habit for leak in diagnosis.leaks[:2]]


def _share(outcomes: Counter[bool]) -> str:
    return f"{outcomes[True]} of {outcomes.total()}, {outcomes[True] / max(1, outcomes.total()):.1%}"


def _by_lot(games: Sequence[Played], rng: random.Random) -> Iterator[Played]:
    for game in games:
        yield game.swapped if rng.random() < 0.5 else game


def report_halves(files: Sequence[Path], keep: Path) -> None:
    agree, same_way, by_lot, rng = Counter[bool](), Counter[bool](), Counter[bool](), random.Random(0)
    for file in files:
        games, before = _played(examined(read_games(file), keep)), agree.copy()
        for start in range(0, len(games) - _WINDOW + 1, _STEP):
            window = games[start : start + _WINDOW]
            odd, even = Diagnosis(window[::2]), Diagnosis(window[1::2])
            agree[_top(odd)[0] in _top(even) and _top(even)[0] in _top(odd)] += 1
            for one, other in ((odd, even), (even, odd)):
                same_way.update(other.comparisons[each.habit].cost > 0 for each in one.habits)
            by_lot.update(bool(Diagnosis(list(_by_lot(window, rng))).habits) for _ in range(_LOTS))
        whole = Diagnosis(games)
        print(f"{file.name}, {len(games):,} games: {_ranking(whole)}")
        print(f"  unusual: {', '.join(each.habit for each in whole.habits) or 'nothing'};", end=" ")
        print(f"halves agree in {_share(agree - before)}", flush=True)
    print(f"Windows of {_WINDOW} games, one every {_STEP}, halved into odd and even games")
    print(f"  each half has the other's top leak in its top two: {_share(agree)} (target 90%)")
    print(f"  an unusual habit of one half points the same way in the other: {_share(same_way)} (target 90%)")
    print(f"  an unusual habit is told with the sides drawn by lot: {_share(by_lot)} (target at most 10%)")


def report_reviews(files: Sequence[Path], keep: Path) -> None:
    print(f"The last {_REVIEWED} games (target: the same top leak, or the top two swapped)")
    for file in files:
        games = read_games(file)[-_REVIEWED:]
        skim, review = (Diagnosis(_played(examined(games, keep, reviewing=each))) for each in (False, True))
        is_same, is_swapped = _top(skim)[0] == _top(review)[0], _top(skim) == _top(review)[::-1]
        print(f"{file.name}: {'the same' if is_same else 'swapped' if is_swapped else 'different'}")
        print(f"  skimmed:  {_ranking(skim)}\n  reviewed: {_ranking(review)}", flush=True)
