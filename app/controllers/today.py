"""Making a workout: the day's own, or practice on one habit."""

from app.coach.habit import Habit
from app.coach.notebook import Notebook, Selection
from app.coach.planning import MINUTES, Planner
from app.coach.workout import Diary, Item, Kind, Workout
from app.controllers.services import Services
from app.learn.catalogue import Catalogue
from app.learn.today import due_repertoire, last_studied
from app.learn.topics import has_lesson

_MOST_NEW_GAMES = 40  # a plan does not wait for a whole import to be examined


async def make_planner(services: Services, focus: Habit | None) -> Planner:
    """Practice on a habit draws on the games that Progress showed it in. Raises `AssetError`."""
    profile, notebook = services.profile, Notebook(services.library, services.openings)
    games = await notebook.select(Selection.of(profile) if focus else Selection())
    async for _ in notebook.examine(notebook.unexamined(games[:_MOST_NEW_GAMES])):
        pass
    diagnosis, puzzles = notebook.diagnose(games), await services.puzzles.shipped()
    catalogue = await Catalogue.load(profile, services.platform.load_asset)
    lessons = (
        [] if focus else _lessons(services, catalogue, diagnosis.focus.habit if diagnosis.focus else None)
    )
    is_learning_rules = Item(Kind.LESSON) in lessons and catalogue.is_at_the_rules
    return Planner(profile, diagnosis, puzzles, lessons, services.now(), services.rng, is_learning_rules)


def _lessons(services: Services, catalogue: Catalogue, habit: Habit | None) -> list[Item]:
    """The lesson on the habit comes once. After that, a course goes on for those who have begun one."""
    profile, about_habit = services.profile, Item(Kind.LESSON, habit or "")
    items = [Item(Kind.REPERTOIRE)] if due_repertoire(profile, services.now()) else []
    items += [Item(Kind.ENDGAME)] if catalogue.due(services.now()) else []
    if has_lesson(habit) and not Diary(profile).has_met(about_habit):
        return [*items, about_habit]
    return [*items, Item(Kind.LESSON)] if last_studied(profile) and catalogue.next_up() else items


def chosen_minutes(services: Services) -> int:
    minutes = services.profile.document("workout-choices").get("minutes")
    return int(minutes) if minutes in MINUTES else MINUTES[1]


def choose_minutes(services: Services, minutes: int) -> None:
    services.profile.document("workout-choices").set("minutes", minutes)


def begin_workout(planner: Planner, focus: Habit | None, items: list[Item]) -> Workout:
    """One that another tab has begun meanwhile goes on instead."""
    diary, now, measure = Diary(planner.profile), planner.now, planner.diagnosis.focus
    workout = diary.current(focus, now)
    if workout is None or workout.next_item is None:
        workout = Workout(now, now, focus or (measure.habit if measure else None), tuple(items))
        diary.keep(focus, workout)
    return workout
