"""From the findings of many games: where the points go, and what is unusual against the same opponents."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import chess

from app.game.game import Game
from app.game.result import Reason
from app.habits.findings import Findings, Moment, Sides, Slip
from app.review.habits import Habit
from app.store.game_record import Summary
from app.wording.habits import comparison_sentence, leak_sentence

LEAST_GAMES = 10
_MOST_HABITS = 3
_LEAST_CASES = 3
_PREVAILING_SHARE = 1 / 3
# In standard deviations. Ten habits are tried, and luck may name one for no more than one player in ten.
_CLEAR_DIFFERENCE = 2.4
_LEAST_DIFFERENCE = 0.15  # points in ten games


class Played(NamedTuple):
    """`theirs` is None against the computer, which is nobody's peer. A win on time has no `outplayer`."""

    id: str
    started: float
    color: chess.Color
    own: Findings
    theirs: Findings | None
    outplayer: chess.Color | None = None

    @classmethod
    def of(cls, game: Game | Summary, color: chess.Color, sides: Sides) -> "Played":
        theirs = None if game.player(not color).level else sides[not color]
        outplayer = (
            game.result.winner
            if game.result and game.result.reason not in (Reason.TIMEOUT, Reason.ABANDONMENT)
            else None
        )
        return cls(game.id, game.started, color, sides[color], theirs, outplayer)

    @property
    def swapped(self) -> "Played":
        """As the opponent had it."""
        return self._replace(color=not self.color, own=self.theirs or Findings(), theirs=self.own)

    def points(self, habit: Habit) -> float:
        return sum(self.own.points(moment) for moment in self.own.moments if moment.shows(habit))

    def has_occasion(self, habit: Habit) -> bool:
        """Who is ahead more often has more wins to spoil, and is no worse at converting them for that."""
        return habit is not Habit.CONVERSION or self.outplayer == self.color or self.points(habit) > 0


class Case(NamedTuple):
    game: Played
    moment: Moment

    @property
    def points(self) -> float:
        return self.game.own.points(self.moment)


@dataclass(frozen=True)
class Leak:
    """The errors that have one cause, newest first. `cost` is in points in ten games."""

    habit: Habit
    games: Sequence[Played]
    cases: Sequence[Case]

    @cached_property
    def cost(self) -> float:
        return 10 * sum(case.points for case in self.cases) / max(1, len(self.games))

    @cached_property
    def details(self) -> Counter[str]:
        return Counter(case.moment.detail for case in self.cases if case.moment.detail)

    @property
    def prevailing_detail(self) -> str:
        """Empty unless one accounts for much of the habit."""
        detail, count = next(iter(self.details.most_common(1)), ("", 0))
        return detail if count >= max(_LEAST_CASES, _PREVAILING_SHARE * len(self.cases)) else ""

    @property
    def sentence(self) -> str:
        return leak_sentence(self.habit, len(self.cases), len(self.games), self.prevailing_detail)

    def under(self, circumstance: Habit) -> list[Case]:
        return [case for case in self.cases if circumstance in case.moment.circumstances]

    def clearest_cases(self) -> list[Case]:
        """The dearest first, and of like ones the newest. Time trouble blurs a case."""
        return sorted(
            self.cases, key=lambda case: (Habit.CLOCK in case.moment.circumstances, -(case.moment.loss // 20))
        )


@dataclass(frozen=True)
class Comparison:
    """What a cause or a circumstance costs the player and the opponents, in ten games with occasion for it.

    `surprise` is the difference in standard deviations, were each game's two sides swapped by lot.
    """

    habit: Habit
    games: Sequence[Played]
    own: float
    theirs: float
    surprise: float

    @cached_property
    def cost(self) -> float:
        """The points in ten games that it takes beyond what it would take from the opponents."""
        occasions = sum(game.has_occasion(self.habit) for game in self.games)
        return (self.own - self.theirs) * occasions / len(self.games)

    @property
    def is_clear(self) -> bool:
        is_compared = any(game.swapped.has_occasion(self.habit) for game in self.games)
        return abs(self.surprise) >= _CLEAR_DIFFERENCE and abs(self.cost) >= _LEAST_DIFFERENCE and is_compared

    @property
    def cases(self) -> list[Case]:
        return _cases(self.games, self.habit)

    @property
    def sentence(self) -> str:
        return comparison_sentence(self.habit, self.own, self.theirs)


Recurrence = list[tuple[Played, Slip]]  # one error of the opening, in each game that had it


class Diagnosis:
    """`games` are newest first."""

    def __init__(self, games: Sequence[Played]) -> None:
        self.games = games

    @property
    def has_enough_games(self) -> bool:
        return len(self.games) >= LEAST_GAMES

    @cached_property
    def leaks(self) -> list[Leak]:
        """Dearest first. Each error is in one of them, so their costs add up."""
        cases = defaultdict(list)
        for game in self.games if self.has_enough_games else ():
            for moment in game.own.moments:
                cases[moment.habit].append(Case(game, moment))
        leaks = (Leak(habit, self.games, each) for habit, each in cases.items())
        return sorted(leaks, key=lambda leak: -leak.cost)

    @property
    def focus(self) -> Leak | None:
        """What to train."""
        return next(iter(self.leaks), None)

    def showing(self, habit: Habit) -> Leak:
        """The errors that have it as their cause or as a circumstance, however few the games."""
        return Leak(habit, self.games, _cases(self.games, habit))

    @cached_property
    def comparisons(self) -> dict[Habit, Comparison]:
        games = [game for game in self.games if game.theirs is not None]
        return {habit: _compare(habit, games) for habit in Habit} if len(games) >= LEAST_GAMES else {}

    @property
    def habits(self) -> list[Comparison]:
        """What is unusual about the player, dearest first."""
        return [each for each in self._clear_differences() if each.cost > 0][:_MOST_HABITS]

    @property
    def strength(self) -> Comparison | None:
        return next((each for each in reversed(self._clear_differences()) if each.cost < 0), None)

    @cached_property
    def recurrences(self) -> list[Recurrence]:
        """Dearest first."""
        found: dict[int, Recurrence] = defaultdict(list)
        for game in self.games:
            for slip in game.own.slips:
                found[slip.key].append((game, slip))
        repeated = (each for each in found.values() if len({game.id for game, _ in each}) > 1)
        return sorted(repeated, key=lambda each: -sum(slip.loss for _, slip in each))

    def _clear_differences(self) -> list[Comparison]:
        clear = (each for each in self.comparisons.values() if each.is_clear)
        return sorted(clear, key=lambda each: -each.cost)


def _cases(games: Sequence[Played], habit: Habit) -> list[Case]:
    return [Case(game, moment) for game in games for moment in game.own.moments if moment.shows(habit)]


def _compare(habit: Habit, games: Sequence[Played]) -> Comparison:
    """Errors in one game are not independent, so a game is one observation."""

    def shares(sides: Sequence[Played]) -> list[float]:
        occasions = max(1, sum(side.has_occasion(habit) for side in sides))
        return [10 * side.points(habit) / occasions for side in sides]

    own, theirs = shares(games), shares([game.swapped for game in games])
    deviation = math.dist(own, theirs)
    return Comparison(
        habit, games, sum(own), sum(theirs), (sum(own) - sum(theirs)) / deviation if deviation else 0
    )
