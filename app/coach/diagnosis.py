"""From the findings of many games to the habits that stand out against the norms."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import chess

from app.coach.findings import Findings, Moment
from app.coach.habit import Habit
from app.coach.norms import norm_of, setting_of
from app.wording.habits import Figures, LineFigures, habit_sentence

LEAST_GAMES = 10
_MOST_HABITS = 3
_LEAST_CASES = 3
_LEAST_GAMES_OF_LINE = 5
_LEAST_COST = 0.15  # points in ten games
_USUAL_GAMES_ADDED = 10  # a cost is shrunk as if so many usual games had been played too
# In standard deviations. Nine habits are tried, so one will often be high by luck.
_CLEAR_EXCESS = 2.1
_MORE_FOR_EACH_DOUBLING = 0.25  # of the number of openings that are tried
_CLEAR_STRENGTH = 1.3
_PREVAILING_SHARE = 1 / 3


class Played(NamedTuple):
    id: str
    started: float
    findings: Findings


class Case(NamedTuple):
    game: Played
    moment: Moment


class Line(NamedTuple):
    opening: str
    color: chess.Color


@dataclass(frozen=True)
class Measure:
    """One habit over the `games` in which it had occasion, with a case for each game in which it showed.

    `usual` is how many cases other players have in such games. `cost` is the points in ten games that it
    takes beyond what it takes from them, and `surprise` is that excess in standard deviations. With a
    `line`, it is about the results of one opening, and `usual` is a score.
    """

    habit: Habit
    games: Sequence[Played]
    cases: Sequence[Case]
    usual: float
    cost: float
    surprise: float
    line: Line | None = None

    @property
    def is_habit(self) -> bool:
        is_frequent = len(self.cases) >= _LEAST_CASES and (self.line or len(self.cases) > round(self.usual))
        return self.surprise >= _CLEAR_EXCESS and bool(is_frequent) and self.cost >= _LEAST_COST

    @property
    def is_strength(self) -> bool:
        return self.surprise <= -_CLEAR_STRENGTH and len(self.cases) < round(self.usual)

    @cached_property
    def details(self) -> Counter[str]:
        """In how many games each piece, motif, opening or kind of endgame was the worst of it."""
        return Counter(case.moment.detail for case in self.cases if case.moment.detail)

    @property
    def prevailing_detail(self) -> str:
        """Empty unless one accounts for much of the habit."""
        detail, count = next(iter(self.details.most_common(1)), ("", 0))
        return detail if count >= max(_LEAST_CASES, _PREVAILING_SHARE * len(self.cases)) else ""

    @property
    def figures(self) -> Figures:
        return Figures(
            self.habit, len(self.cases), len(self.games), round(self.usual), self.prevailing_detail
        )

    @property
    def sentence(self) -> str:
        if self.line is None:
            return habit_sentence(self.figures)
        count, score = len(self.games), sum(game.findings.score for game in self.games)
        percents = round(100 * score / count), round(100 * self.usual / count)
        return habit_sentence(LineFigures(*self.line, count, *percents))

    def clearest_cases(self) -> list[Case]:
        """Errors that an engine has judged come first, then the dearest; of like ones, the newest."""

        def clarity(case: Case) -> tuple[bool, bool, int]:
            return case.moment.is_error, case.game.findings.is_evaluated, case.moment.loss // 20

        return sorted(self.cases, key=clarity, reverse=True)


class Diagnosis:
    """`games` are newest first. `usual_rating` stands in where a game states none."""

    def __init__(self, games: Sequence[Played], usual_rating: int) -> None:
        self.games = games
        self._settings = {game.id: setting_of(game.findings, usual_rating) for game in games}
        self.measures = {habit: self._measure(habit) for habit in Habit}

    @property
    def has_enough_games(self) -> bool:
        return len(self.games) >= LEAST_GAMES

    @cached_property
    def habits(self) -> list[Measure]:
        """Dearest first."""
        found: dict[Habit, Measure] = {}
        for measure in sorted([*self.measures.values(), *self._lines()], key=lambda each: -each.cost):
            if self.has_enough_games and measure.is_habit:
                found.setdefault(measure.habit, measure)
        return list(found.values())[:_MOST_HABITS]

    @property
    def strength(self) -> Measure | None:
        habits = {measure.habit for measure in self.habits}
        strengths = (each for each in self.measures.values() if each.is_strength and each.habit not in habits)
        return min(strengths, key=lambda each: each.cost, default=None) if self.has_enough_games else None

    @property
    def focus(self) -> Measure | None:
        """What to train: the dearest habit, or else the commonplace error that comes nearest to one."""
        shown = (measure for measure in self.measures.values() if measure.cases and self.has_enough_games)
        return self.habits[0] if self.habits else max(shown, key=lambda each: each.cost, default=None)

    def measure_of(self, habit: Habit) -> Measure:
        return next((each for each in self.habits if each.habit is habit), self.measures[habit])

    @cached_property
    def by_line(self) -> dict[Line, list[Played]]:
        """The most played first."""
        lines = defaultdict(list)
        for game in self.games:
            if game.findings.opening:
                lines[Line(game.findings.opening, game.findings.color)].append(game)
        return dict(sorted(lines.items(), key=lambda item: (-len(item[1]), item[0])))

    def _measure(self, habit: Habit) -> Measure:
        games = [game for game in self.games if habit in game.findings.occasions]
        cases = [Case(game, moment) for game in games if (moment := game.findings.worst(habit))]
        norms = [norm_of(habit, self._settings[game.id]) for game in games]
        lost, usually_lost = (
            sum(game.findings.cost(habit) for game, _ in cases),
            sum(each.cost for each in norms),
        )
        # A game with no endgame or no clock lost nothing to them. Missed tactics are there, but unseen.
        observed = len(games if habit is Habit.MISSED_TACTICS else self.games)
        return Measure(
            habit,
            games,
            cases,
            sum(norm.likelihood for norm in norms),
            _in_ten_games(lost - usually_lost, observed),
            _surprise(lost, usually_lost, sum(norm.variance for norm in norms)),
        )

    def _lines(self) -> Iterator[Measure]:
        """An opening is not blamed for what the player falls short by in every other one too."""
        expected = {game.id: self._settings[game.id].expected_score for game in self.games}
        shortfall = sum(expected[game.id] - game.findings.score for game in self.games)
        tried = {line: games for line, games in self.by_line.items() if len(games) >= _LEAST_GAMES_OF_LINE}
        for line, games in tried.items():
            usual = sum(expected[game.id] for game in games)
            own = usual - sum(game.findings.score for game in games)
            others = len(self.games) - len(games)
            excess = own - len(games) * max(0, shortfall - own) / max(1, others)
            deviation = math.sqrt(sum(expected[game.id] * (1 - expected[game.id]) for game in games))
            cases = [Case(game, _turn_of_opening(game.findings)) for game in games if not game.findings.score]
            cost = _in_ten_games(excess, len(self.games))
            surprise = excess / deviation - _MORE_FOR_EACH_DOUBLING * math.log2(len(tried))
            yield Measure(Habit.OPENING, games, cases, usual, cost, surprise, line)


def _turn_of_opening(findings: Findings) -> Moment:
    """Where the opening went wrong, or else the game's first error."""
    first = min(findings.moments, key=lambda moment: moment.ply, default=Moment(Habit.OPENING, 0, 0))
    return findings.worst(Habit.OPENING) or first._replace(
        habit=Habit.OPENING, loss=0, detail="", is_error=False
    )


def _in_ten_games(points: float, games: int) -> float:
    return 10 * points / (games + _USUAL_GAMES_ADDED)


def _surprise(value: float, mean: float, variance: float) -> float:
    """A sum of rare losses has a long tail, like a gamma variable, whose cube root is nearly normal."""
    if not mean:
        return 0
    spread = variance / (9 * mean * mean)
    return (math.cbrt(value / mean) - 1 + spread) / math.sqrt(spread)
