"""What goes into a workout."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.coach.diagnosis import Diagnosis, Measure
from app.coach.habit import Habit
from app.coach.workout import Diary, Item, Kind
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
    Kind.PUZZLE: 45,
    Kind.FINISH: 180,
    Kind.REPERTOIRE: 90,
    Kind.LESSON: 120,
    Kind.ENDGAME: 60,
}
_PRACTICE_ITEMS = 8
_PRACTICE_GAMES = 2
_LEAST_PUZZLES_OF_THEME = 20
_THEMES = {
    Habit.HANGING: ("hangingPiece",),
    Habit.THREATS: ("defensiveMove", "hangingPiece", "fork"),
    Habit.MISSED_TACTICS: ("fork", "pin", "discoveredAttack", "skewer"),
    Habit.KING_SAFETY: ("mateIn2", "backRankMate", "mateIn1"),
    Habit.OPENING: ("opening",),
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
    puzzles: Sequence[Puzzle]
    lessons: Sequence[Item]
    now: float
    rng: random.Random
    is_learning_rules: bool = False

    def daily(self, minutes: int) -> list[Item]:
        """Errands take at most half of the time, and due drills half of the rest, however many are due."""
        errands: list[Item] = []
        for item in (*self._games_to_finish(1), *self.lessons):
            if _length([*errands, item]) <= 30 * minutes:
                errands.append(item)
        count, focus = (60 * minutes - _length(errands)) // _SECONDS[Kind.PUZZLE], self.diagnosis.focus
        due = itertools.islice(Repeats(self.profile).due(self.now), count // 2)
        drills = [Item(Kind.DRILL, card.puzzle.id) for card in due]
        own = [item for item in self._own_positions(focus, errands) if item not in drills] if focus else []
        exercises = drills + own[: (count - len(drills)) // 3]
        exercises += self._puzzles(focus, count - len(exercises))
        return errands + exercises if self.is_learning_rules else exercises + errands

    def practice(self, habit: Habit) -> list[Item]:
        """The person's own cases of the habit, then puzzles of the same kind."""
        measure = self.diagnosis.measure_of(habit)
        games = self._games_to_finish(_PRACTICE_GAMES) if habit is Habit.CONVERSION else []
        own = list(itertools.islice(self._own_positions(measure, games), _PRACTICE_ITEMS * 2 // 3))
        return own + (games or self._puzzles(measure, _PRACTICE_ITEMS - len(own)))

    def _games_to_finish(self, most: int) -> list[Item]:
        diary, cases = Diary(self.profile), self.diagnosis.measures[Habit.CONVERSION].clearest_cases()
        items = (Item(Kind.FINISH, game.id, moment.ply) for game, moment in cases)
        return list(itertools.islice(itertools.filterfalse(diary.has_met, items), most))

    def _own_positions(self, measure: Measure, errands: Sequence[Item]) -> Iterator[Item]:
        """Where a review has made a drill of one, that is served, so that its schedule learns of the try."""
        diary, repeats = Diary(self.profile), Repeats(self.profile)
        due = {id for time, id in repeats.queue() if time <= self.now}
        drills = {(origin.game_id, origin.ply): id for id, origin in repeats.origins().items()}
        for game, moment in measure.clearest_cases():
            if Item(Kind.FINISH, game.id, moment.ply) in errands:
                continue
            if id := drills.get((game.id, moment.ply)):
                if id in due:
                    yield Item(Kind.DRILL, id)
            elif moment.is_error:
                item = Item(Kind.POSITION, game.id, moment.ply)
                if not diary.has_met(item):
                    yield item

    def _puzzles(self, measure: Measure | None, count: int) -> list[Item]:
        history, chosen = History(self.profile), list[str]()
        for pool in itertools.islice(itertools.cycle(self._pools(measure)), count):
            if puzzle := choose_puzzle((each for each in pool if each.id not in chosen), history, self.rng):
                chosen.append(puzzle.id)
        return [Item(Kind.PUZZLE, id) for id in chosen]

    def _pools(self, measure: Measure | None) -> list[Sequence[Puzzle]]:
        """The puzzles of the person's own commonest motifs, or else of the themes that suit the habit."""
        if measure is None:
            return [self.puzzles]
        has_motifs = measure.habit in (Habit.MISSED_TACTICS, Habit.ENDGAME)
        own = (
            [nearest_theme(theme) or theme for theme, _ in measure.details.most_common(3)]
            if has_motifs
            else []
        )
        for themes in (own, _THEMES[measure.habit]):
            pools = ([puzzle for puzzle in self.puzzles if theme in puzzle.themes] for theme in themes)
            if ample := [pool for pool in pools if len(pool) >= _LEAST_PUZZLES_OF_THEME]:
                return list(ample)
        return [self.puzzles]


def nearest_theme(theme: str) -> str | None:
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
