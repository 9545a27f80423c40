"""What goes into a workout."""

import itertools
import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from app.habits.diagnosis import Case, Diagnosis, Leak
from app.habits.workout import Diary, Item, Kind
from app.review.habits import STANDING, Habit
from app.store.profiles import Profile
from app.train.choice import choose_puzzle
from app.train.history import History
from app.train.puzzle import Puzzle
from app.train.repeats import Repeats
from app.wording.themes import THEMES

MINUTES = (5, 10, 20)
_SECONDS = {
    Kind.DRILL: 45,
    Kind.POSITION: 45,
    Kind.THREAT: 45,
    Kind.SAFETY: 45,
    Kind.PUZZLE: 45,
    Kind.FINISH: 180,
    Kind.REPERTOIRE: 90,
    Kind.LESSON: 120,
    Kind.ENDGAME: 60,
}
_PRACTICE_ITEMS = 8
_PRACTICE_GAMES = 2
_EXERCISES_FOR_A_BEGINNER = 4
_SLIP = 25  # points of win%: from won to level
_LEAST_PUZZLES_OF_THEME = 20
_DANGERS_FOR_A_SAFE_ONE = 2
_UNSEEN_DANGERS = (Habit.THREATS, Habit.HANGING, Habit.KING_SAFETY)
_THEMES = {
    Habit.HANGING: ("hangingPiece",),
    Habit.THREATS: ("defensiveMove", "fork", "pin"),
    Habit.MISSED_TACTICS: ("fork", "pin", "discoveredAttack", "skewer"),
    Habit.KING_SAFETY: ("mateIn2", "backRankMate", "mateIn1"),
    Habit.OPENING: ("opening",),
    Habit.MIDDLEGAME: ("quietMove", "intermezzo", "middlegame"),
    Habit.ENDGAME: ("endgame",),
    Habit.CONVERSION: ("endgame", "mateIn2"),
    Habit.CLOCK: ("mateIn1", "hangingPiece", "fork"),  # patterns to see at a glance
    Habit.HASTE: ("mateIn3", "sacrifice"),  # lines that must be worked out before the first move
}


@dataclass(frozen=True)
class Planner:
    """`lessons` are the repertoire and the lesson that are on offer. Puzzles take the rules for granted."""

    profile: Profile
    diagnosis: Diagnosis
    won: Collection[str]  # the ids of games
    puzzles: Sequence[Puzzle]
    lessons: Sequence[Item]
    now: float
    rng: random.Random
    is_learning_rules: bool = False

    def daily(self, minutes: int) -> list[Item]:
        """Other screens take at most half of the time, and what is due at most half of the rest."""
        elsewhere: list[Item] = []
        for item in (*self._games_to_finish(1), *self.lessons):
            if _length([*elsewhere, item]) <= 30 * minutes:
                elsewhere.append(item)
        count, focus = (60 * minutes - _length(elsewhere)) // _SECONDS[Kind.PUZZLE], self.diagnosis.focus
        count = min(count, _EXERCISES_FOR_A_BEGINNER) if self.is_learning_rules else count
        cards = itertools.islice(Repeats(self.profile).due(self.now), count // 2)
        due = Diary(self.profile).due_dangers(self.now) + [Item(Kind.DRILL, card.puzzle.id) for card in cards]
        exercises = due[: count // 2]
        if focus:
            exercises += self._own_positions(
                focus, (count - len(exercises) + 1) // 2, [*elsewhere, *exercises]
            )
        exercises += self._puzzles(focus, count - len(exercises))
        return elsewhere + exercises if self.is_learning_rules else exercises + elsewhere

    def practice(self, habit: Habit) -> list[Item]:
        """The person's own cases of the habit, then puzzles of the same kind."""
        leak = self.diagnosis.showing(habit)
        games = self._games_to_finish(_PRACTICE_GAMES) if habit is Habit.CONVERSION else []
        own = self._own_positions(leak, _PRACTICE_ITEMS * 3 // 4, games)
        return own + (games or self._puzzles(leak, _PRACTICE_ITEMS - len(own)))

    def _games_to_finish(self, most: int) -> list[Item]:
        """Those in which one move gave the win away."""
        cases = self.diagnosis.showing(Habit.CONVERSION).clearest_cases()
        slipped = {
            game.id: Item(Kind.FINISH, game.id, moment.ply)
            for game, moment in reversed(cases)
            if moment.loss >= _SLIP and game.id not in self.won
        }
        return list(itertools.islice(self._new(reversed(slipped.values())), most))

    def _new(self, items: Iterable[Item]) -> Iterator[Item]:
        return itertools.filterfalse(Diary(self.profile).has_met, items)

    def _own_positions(self, leak: Leak, most: int, planned: Sequence[Item]) -> list[Item]:
        taken = {(item.subject, item.ply) for item in planned}
        cases = [
            case
            for case in leak.clearest_cases()
            if case.moment.habit is not Habit.CLOCK and (case.game.id, case.moment.ply) not in taken
        ]
        if leak.habit in _UNSEEN_DANGERS:
            return self._dangers(cases, most)
        items = self._mistakes([(game.id, moment.ply) for game, moment in cases])
        return list(itertools.islice((item for item in items if item not in planned), most))

    def _dangers(self, cases: Sequence[Case], most: int) -> list[Item]:
        """Sound moves are mixed in, or the answer would always be "look out"."""
        unsafe = (
            Item(Kind.THREAT if moment.detail == STANDING else Kind.SAFETY, game.id, moment.ply)
            for game, moment in cases
        )
        items = list(itertools.islice(self._new(unsafe), most))
        bold = [game for game in self.diagnosis.games if game.own.bold_ply]
        sound = (
            Item(item.kind, game.id, game.own.bold_ply) for item, game in zip(itertools.cycle(items), bold)
        )
        safe = list(
            itertools.islice(self._new(sound), min(len(items), most // (_DANGERS_FOR_A_SAFE_ONE + 1)))
        )
        items = items[: most - len(safe)] + safe
        return self.rng.sample(items, len(items))

    def _mistakes(self, places: Sequence[tuple[str, int]]) -> Iterator[Item]:
        """Where one is a drill already, that is served, so that its schedule learns of the try."""
        repeats = Repeats(self.profile)
        due = {id for time, id in repeats.queue() if time <= self.now}
        drills = {(origin.game_id, origin.ply): id for id, origin in repeats.origins().items()}
        for place in places:
            if place not in drills:
                yield from self._new([Item(Kind.POSITION, *place)])
            elif drills[place] in due:
                yield Item(Kind.DRILL, drills[place])

    def _puzzles(self, leak: Leak | None, count: int) -> list[Item]:
        history, chosen = History(self.profile), list[str]()
        for pool in itertools.islice(itertools.cycle(self._pools(leak)), count):
            if puzzle := choose_puzzle((each for each in pool if each.id not in chosen), history, self.rng):
                chosen.append(puzzle.id)
        return [Item(Kind.PUZZLE, id) for id in chosen]

    def _pools(self, leak: Leak | None) -> list[Sequence[Puzzle]]:
        """The puzzles of the person's own commonest motifs, or else of the themes that suit the habit."""
        if leak is None:
            return [self.puzzles]
        has_motifs = leak.habit in (Habit.MISSED_TACTICS, Habit.THREATS, Habit.ENDGAME)
        own = (
            [_nearest_theme(theme) or theme for theme, _ in leak.details.most_common(3)] if has_motifs else []
        )
        for themes in (own, _THEMES[leak.habit]):
            pools = ([puzzle for puzzle in self.puzzles if theme in puzzle.themes] for theme in themes)
            if ample := [pool for pool in pools if len(pool) >= _LEAST_PUZZLES_OF_THEME]:
                return list(ample)
        return [self.puzzles]


def _nearest_theme(theme: str) -> str | None:
    """The one of `THEMES` that trains the same skill."""
    if theme in THEMES:
        return theme
    if theme.startswith("mateIn"):
        return "mateIn3"
    if theme.endswith("Mate"):
        return "mateIn2"
    return "discoveredAttack" if theme == "doubleCheck" else None


def _length(items: Sequence[Item]) -> int:
    return sum(_SECONDS[item.kind] for item in items)
