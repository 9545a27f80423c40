"""Whether a habit that was planted is found. A made-up player is 40 sides of real games."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import chess

from app.game.game import Game
from app.habits.diagnosis import Diagnosis, Played
from app.review.habits import Habit
from tools.bench.habits.games import examined
from tools.bench.habits.signs import signs

_GAMES = 40
_PLANTED = (20, 30)
_TRIALS = 200


class _Side(NamedTuple):
    played: Played
    signs: set[Habit]


def _player(pool: list[_Side], habit: Habit, planted: int, rng: random.Random) -> Diagnosis:
    """So many of the games have the habit's sign on this side alone, and the rest are drawn blindly."""
    chosen = rng.sample([side.played for side in pool if habit in side.signs], planted)
    taken = {game.id for game in chosen}
    others = [side.played for side in pool if side.played.id not in taken]
    return Diagnosis(chosen + rng.sample(others, _GAMES - planted))


def report(games: Sequence[Game], keep: Path) -> None:
    rng = random.Random(0)
    pool = [
        _Side(Played.of(game, color, sides), signs(game, color) - signs(game, not color))
        for game, sides in examined(games, keep)
        for color in chess.COLORS
    ]
    marked = Counter(habit for side in pool for habit in side.signs)
    print(f"{len(pool):,} sides of games; {_TRIALS} players of {_GAMES} games in each row")
    print(f"{'planted':16}{'sides':>6}{'games':>6}{'top leak':>10}{'unusual':>9}{'either':>8}")
    for habit in filter(marked.__getitem__, Habit):
        for planted in (each for each in _PLANTED if each <= marked[habit]):
            players = [_player(pool, habit, planted, rng) for _ in range(_TRIALS)]
            told = [
                (player.leaks[0].habit is habit, any(each.habit is habit for each in player.habits))
                for player in players
            ]
            top, unusual, either = (
                sum(each) / _TRIALS for each in (*zip(*told, strict=True), map(any, told))
            )
            print(f"{habit:16}{marked[habit]:6}{planted:6}{top:10.0%}{unusual:9.0%}{either:8.0%}")
