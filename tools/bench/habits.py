"""Whether the coach finds a habit that was planted, and stays silent where there is none.

A player is 40 sides of real games near one rating, from games that the norms were not fitted on.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chess

from app.coach.course import annotated_course, counted_course
from app.coach.diagnosis import Diagnosis, Played
from app.coach.examination import examine
from app.coach.findings import Findings
from app.coach.habit import Habit
from app.game.game import Game
from app.openings.names import OpeningNames
from tools.habits.reference import add_arguments, reference_games
from tools.habits.signs import signs
from tools.openings.names import names_file

_GAMES = 40
_PLANTED = (20, 30)
_RATINGS = range(1000, 2001, 100)
_NEAR = 200


class Side(NamedTuple):
    """One side of a game, as the coach sees it with its evaluations and without them."""

    evaluated: Findings
    counted: Findings
    signs: set[Habit]


def sides_of(games: Iterable[Game]) -> Iterator[Side]:
    names = OpeningNames(names_file())
    for game in games:
        courses = annotated_course(game), counted_course(game)
        for color in chess.COLORS:
            evaluated, counted = (examine(game, color, names, course) for course in courses)
            if evaluated and counted and courses[0]:
                yield Side(evaluated, counted, signs(game, color, courses[0]))


def _player(pool: list[Side], habit: Habit | None, planted: int, rng: random.Random) -> list[Side]:
    """The planted games are the nearest in rating that have the sign; the rest are drawn blindly."""
    rating = rng.choice(_RATINGS)
    if habit in (Habit.CLOCK, Habit.HASTE):
        pool = [side for side in pool if habit in side.evaluated.occasions]
    ranked = sorted(pool, key=lambda side: max(_NEAR, abs((side.evaluated.rating or 0) - rating)))
    near = sum(abs((side.evaluated.rating or 0) - rating) <= _NEAR for side in ranked)
    marked = [side for side in ranked if habit in side.signs]
    enough = max(planted * 3 // 2, sum(habit in side.signs for side in ranked[:near]))
    chosen = rng.sample(marked[:enough], planted)
    taken = set(map(id, chosen))
    return chosen + rng.sample([side for side in ranked[:near] if id(side) not in taken], _GAMES - planted)


def _player_with_a_bad_line(pool: list[Side], planted: int, rng: random.Random) -> list[Findings]:
    """Lost games of one opening and colour. They are too few to be matched by rating."""
    sides, lost = [side.evaluated for side in pool], defaultdict(list)
    for side in sides:
        if side.opening and not side.score:
            lost[side.opening, side.color].append(side)
    line = rng.choice([games for games in lost.values() if len(games) >= planted])
    return rng.sample(line, planted) + rng.sample(sides, _GAMES - planted)


def _told(sides: Iterable[Findings]) -> Habit | None:
    habits = Diagnosis([Played(str(number), 0, side) for number, side in enumerate(sides)], 1500).habits
    return habits[0].habit if habits else None


def report(pool: list[Side], trials: int, seed: int) -> None:
    rng = random.Random(seed)
    print(f"{len(pool):,} sides of held-out games; {trials} players of {_GAMES} games in each row")
    print(f"{'planted':16}{'games':>6}{'told first':>12}{'without evaluations':>21}  told instead")
    for planted in _PLANTED:
        for habit in Habit:
            players = [_player(pool, habit, planted, rng) for _ in range(trials)]
            told = Counter(_told(side.evaluated for side in player) for player in players)
            bare = sum(_told(side.counted for side in player) is habit for player in players)
            right = told.pop(habit, 0)
            others = ", ".join(f"{other or 'nothing'} {count}" for other, count in told.most_common(3))
            print(f"{habit:16}{planted:6}{right / trials:12.0%}{bare / trials:21.0%}  {others}")
        bad_lines = (_told(_player_with_a_bad_line(pool, planted, rng)) for _ in range(trials))
        print(f"{'one lost opening':16}{planted:6}{Counter(bad_lines)[Habit.OPENING] / trials:12.0%}")
    players = [_player(pool, None, 0, rng) for _ in range(5 * trials)]
    evaluated = sum(_told(side.evaluated for side in player) is not None for player in players)
    bare = sum(_told(side.counted for side in player) is not None for player in players)
    print(
        f"Of {len(players):,} players drawn at random, {evaluated / len(players):.1%} are told of a habit,"
        f" and {bare / len(players):.1%} without evaluations"
    )


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench habits", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    report(list(sides_of(reference_games(options, held_out=True))), options.trials, options.seed)
