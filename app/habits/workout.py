"""A workout as it is stored, and the record of the days and habits trained."""

import contextlib
import datetime
import enum
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from app.review.habits import Habit
from app.store.profiles import Profile
from app.train.exercise import Outcome
from app.train.schedule import Schedule

_DAILY = "daily"
_SITTING = 3600  # seconds: a workout that runs past midnight is still the same one


class Kind(enum.StrEnum):
    DRILL = "drill"
    POSITION = "position"
    THREAT = "threat"
    SAFETY = "safety"
    PUZZLE = "puzzle"
    FINISH = "finish"
    REPERTOIRE = "repertoire"
    LESSON = "lesson"
    ENDGAME = "endgame"

    @property
    def is_danger(self) -> bool:
        return self in (Kind.THREAT, Kind.SAFETY)


class Mark(enum.StrEnum):
    """The first three are an exercise's `Outcome`. A game that is won counts as solved."""

    SOLVED = "solved"
    HINTED = "hinted"
    FAILED = "failed"
    DONE = "done"
    SKIPPED = "skipped"


class Item(NamedTuple):
    """`subject` is the id of a card, a puzzle or a game, whose `ply`th move is meant, or a lesson's topic."""

    kind: Kind
    subject: str = ""
    ply: int = 0


@dataclass(frozen=True)
class Workout:
    """`marks` are those of the first `items`. `game_id` is the game in which the next one is being played."""

    began: float
    touched: float
    habit: Habit | None
    items: tuple[Item, ...]
    marks: tuple[Mark, ...] = ()
    game_id: str = ""

    @property
    def next_item(self) -> Item | None:
        return self.items[len(self.marks)] if len(self.marks) < len(self.items) else None

    def marked(self, mark: Mark, now: float) -> "Workout":
        return replace(self, marks=(*self.marks, mark), touched=now, game_id="")

    def without_next(self) -> "Workout":
        return replace(self, items=self.items[: len(self.marks)] + self.items[len(self.marks) + 1 :])

    def tally(self) -> dict[Kind, list[Mark]]:
        """What was done of each kind."""
        done: dict[Kind, list[Mark]] = {}
        for item, mark in zip(self.items, self.marks, strict=False):
            if mark is not Mark.SKIPPED:
                done.setdefault(item.kind, []).append(mark)
        return done


def _workout(name: str, value: Any) -> Workout:
    began, touched, habit, items, marks, game_id = value
    return Workout(
        float(began),
        float(touched),
        Habit(habit) if habit else None,
        tuple(Item(Kind(kind), str(subject), int(ply)) for kind, subject, ply in items),
        tuple(map(Mark, marks)),
        str(game_id),
    )


def day_at(time: float) -> datetime.date:
    return datetime.date.fromtimestamp(time)


class Diary:
    """There is one daily workout, and one for practice on each habit: its `focus`."""

    def __init__(self, profile: Profile) -> None:
        self._workouts = profile.document("workouts")
        self._days = profile.document("days-trained")
        self._habits = profile.document("habits-trained")
        self._items = profile.document("workout-items")
        self._dangers = Schedule(profile.document("danger-schedule"))

    def current(self, focus: Habit | None, now: float) -> Workout | None:
        """One that was left on an earlier day has lapsed, so nothing piles up."""
        workout = self._workouts.parsed(_workout).get(focus or _DAILY)
        is_fresh = workout and (day_at(workout.began) == day_at(now) or 0 <= now - workout.touched < _SITTING)
        return workout if is_fresh else None

    def keep(self, focus: Habit | None, workout: Workout | None) -> None:
        self._workouts.set(focus or _DAILY, workout and list(vars(workout).values()))

    def note(self, workout: Workout, item: Item, mark: Mark, now: float) -> None:
        """What was skipped is not offered again either."""
        self._meet(item)
        if mark is Mark.SKIPPED:
            return
        if item.kind.is_danger and (mark is not Mark.SOLVED or self._dangers.has_seen(_name(item))):
            self._dangers.record(_name(item), Outcome(mark), now)
        self._days.set(day_at(now).isoformat(), True)
        if workout.habit and self.trained_since(workout.habit) is None:
            self._habits.set(workout.habit, round(now))

    def dismiss(self, item: Item) -> None:
        """One that cannot be set up."""
        self._meet(item)
        if self._dangers.has_seen(_name(item)):
            self._dangers.retire(_name(item))

    def _meet(self, item: Item) -> None:
        if item.kind in (Kind.POSITION, Kind.THREAT, Kind.SAFETY, Kind.FINISH, Kind.LESSON):
            self._items.set(_name(item), True)

    def due_dangers(self, now: float) -> list[Item]:
        """Those that were failed return as drills do, the soonest first."""
        times, items = self._dangers.due_times().items(), []
        for _, name in sorted((time, name) for name, time in times if time is not None and time <= now):
            with contextlib.suppress(ValueError):
                kind, subject, ply = name.split("/")
                items.append(Item(Kind(kind), subject, int(ply)))
        return items

    def has_met(self, item: Item) -> bool:
        return bool(self._items.get(_name(item)))

    def days(self) -> set[datetime.date]:
        return set(self._days.parsed(lambda day, _: datetime.date.fromisoformat(day)).values())

    def trained_since(self, habit: Habit) -> float | None:
        return self._habits.parsed(lambda _, time: float(time)).get(habit)


def _name(item: Item) -> str:
    return f"{item.kind}/{item.subject}/{item.ply}"
