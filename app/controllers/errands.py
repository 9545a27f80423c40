"""The items of a workout that are done on another screen: a lesson, a rehearsal, a game to finish."""

from app.controllers.services import Services
from app.habits.workout import Diary, Kind
from app.review.habits import Habit


def workout_awaiting(services: Services, kind: Kind, game_id: str = "") -> str | None:
    """The focus of the workout that has sent the person on such an errand: "" for the daily one."""
    diary = Diary(services.profile)
    for focus in (None, *Habit):
        workout = diary.current(focus, services.now())
        if workout and workout.next_item and (workout.next_item.kind, workout.errand) == (kind, game_id):
            return focus or ""
    return None
