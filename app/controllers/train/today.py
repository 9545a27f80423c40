"""Making a workout: the day's own, or practice on one habit."""

import asyncio

from app.controllers.services import Services
from app.game.result import Fate
from app.habits.diagnosis import LEAST_GAMES, Leak
from app.habits.planning import MINUTES, Planner
from app.habits.selection import Selection, own_games
from app.habits.workout import Diary, Item, Kind, Workout
from app.learn.catalogue import Catalogue
from app.learn.today import due_repertoire, last_studied
from app.learn.topics import has_lesson
from app.library.ratings import game_rating, is_new_to_chess
from app.review.habits import Habit

_PATIENCE = 0.25  # seconds


async def make_planner(services: Services, focus: Habit | None) -> Planner:
    """From the games that Progress shows, if they are enough. Raises `AssetError`."""
    profile, skimmer, selection = services.profile, services.opened.skimmer, Selection.of(services.profile)
    if len(games := await own_games(services.library, selection)) < LEAST_GAMES:
        games = await own_games(services.library, selection := Selection())
    skimmer.wake(selection)
    # A plan waits for a first diagnosis, and not for a whole import.
    while len(games) >= LEAST_GAMES and skimmer.is_running and await skimmer.count_left(games[:LEAST_GAMES]):
        await asyncio.sleep(_PATIENCE)
    diagnosis, puzzles = await skimmer.diagnose(games), await services.puzzles.shipped()
    catalogue = await Catalogue.load(profile, services.platform.load_asset)
    lessons = [] if focus else _lessons(services, catalogue, diagnosis.focus)
    is_learning_rules = Item(Kind.LESSON) in lessons and (
        catalogue.is_at_the_rules or is_new_to_chess(profile)
    )
    won = {game.summary.id for game in games if game.fate is Fate.WON}
    return Planner(profile, diagnosis, won, puzzles, lessons, services.now(), services.rng, is_learning_rules)


def _lessons(services: Services, catalogue: Catalogue, leak: Leak | None) -> list[Item]:
    """The lesson on the habit comes once. After that, a course goes on for beginners and its pupils."""
    profile, about_habit = services.profile, Item(Kind.LESSON, leak.habit if leak else "")
    items = [Item(Kind.REPERTOIRE)] if due_repertoire(profile, services.now()) else []
    items += [Item(Kind.ENDGAME)] if catalogue.due(services.now()) else []
    if has_lesson(about_habit.subject, game_rating(profile).value) and not Diary(profile).has_met(
        about_habit
    ):
        return [*items, about_habit]
    is_studying = last_studied(profile) or is_new_to_chess(profile)
    return [*items, Item(Kind.LESSON)] if is_studying and catalogue.next_up() else items


def chosen_minutes(services: Services) -> int:
    minutes = services.profile.document("workout-choices").get("minutes")
    return int(minutes) if minutes in MINUTES else MINUTES[1]


def choose_minutes(services: Services, minutes: int) -> None:
    services.profile.document("workout-choices").set("minutes", minutes)


def begin_workout(planner: Planner, focus: Habit | None, items: list[Item]) -> Workout:
    """One that another tab has begun meanwhile goes on instead."""
    diary, now, leak = Diary(planner.profile), planner.now, planner.diagnosis.focus
    workout = diary.current(focus, now)
    if workout is None or workout.next_item is None:
        workout = Workout(now, now, focus or (leak.habit if leak else None), tuple(items))
        diary.keep(focus, workout)
    return workout


def workout_awaiting(services: Services, kind: Kind, game_id: str = "") -> str | None:
    """The focus of the workout that has sent the person to such an item: "" for the daily one."""
    diary = Diary(services.profile)
    for focus in (None, *Habit):
        workout = diary.current(focus, services.now())
        if workout and workout.next_item and (workout.next_item.kind, workout.game_id) == (kind, game_id):
            return focus or ""
    return None
