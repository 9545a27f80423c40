from app.controllers.train.today import workout_awaiting
from app.habits.workout import Diary, Item, Kind, Workout
from app.review.habits import Habit
from tests.tab import Tab


async def test_another_screen_leads_back_only_to_the_workout_that_it_is_part_of():
    tab = Tab()
    diary, now = Diary(tab.profile), tab.now()
    diary.keep(None, Workout(now, now, None, (Item(Kind.LESSON), Item(Kind.REPERTOIRE))))
    diary.keep(Habit.CONVERSION, Workout(now, now, None, (Item(Kind.FINISH, "old", 9),), game_id="new"))
    assert workout_awaiting(tab, Kind.LESSON) == ""
    assert workout_awaiting(tab, Kind.REPERTOIRE) is None
    assert workout_awaiting(tab, Kind.FINISH, "new") == "conversion"
    assert workout_awaiting(tab, Kind.FINISH, "another") is None
