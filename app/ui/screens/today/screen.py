"""The Today screen: a plan, the workout under way, or what came of it."""

from collections import Counter
from functools import partial

from app.browser.dom import Element, el, fill
from app.controllers.train.today import begin_workout, choose_minutes, chosen_minutes, make_planner
from app.core.assets import AssetError
from app.drawing.sprite import icon
from app.habits.diagnosis import LEAST_GAMES
from app.habits.planning import MINUTES, Planner
from app.habits.workout import Diary, Item, Kind, Workout, day_at
from app.review.habits import Habit
from app.train.repeats import Repeats
from app.ui import routes
from app.ui.dialogs.site_games import bring_games
from app.ui.kit.celebration import celebrate
from app.ui.kit.controls import button, choices, empty_state
from app.ui.screen import Screen
from app.ui.screens.today.calendar import calendar
from app.ui.screens.today.workout_view import WorkoutView
from app.wording.habits import habit_advice, habit_title
from app.wording.workout import accomplished, planned, when_to_return

_DAY = 86_400
_ICONS = {
    Kind.DRILL: "history",
    Kind.POSITION: "search",
    Kind.THREAT: "eye",
    Kind.SAFETY: "eye",
    Kind.PUZZLE: "puzzles",
    Kind.FINISH: "flag",
    Kind.REPERTOIRE: "openings",
    Kind.LESSON: "bulb",
    Kind.ENDGAME: "learn",
}


class TodayScreen(Screen[routes.Today]):
    async def build(self) -> Element:
        app, route = self.app, self.route
        self._focus = Habit(route.habit) if route.habit in list(Habit) else None
        self._diary = Diary(app.profile)
        workout = self._diary.current(self._focus, app.now())
        if workout and workout.next_item:
            return WorkoutView(self, self._focus, workout).element
        if workout and not route.again:
            ending = self._ending(workout)
            if route.has_just_ended and workout.tally():
                self.on_entering(partial(celebrate, app, ending))
            return self._page(ending)
        card = el("section.card.plan", el("progress", aria_label="Making your plan"))
        self.scope.run(self._plan(card))
        return self._page(card)

    def _page(self, card: Element) -> Element:
        title = habit_title(self._focus) if self._focus else "Today"
        days = calendar(self._diary.days(), day_at(self.app.now()))
        return el("div.page.wide", el("h1", title), el("div.today", card, days))

    async def _plan(self, card: Element) -> None:
        try:
            planner = await make_planner(self.app, self._focus)
        except AssetError as error:
            again = button("Try again", partial(self.app.go, self.route))
            fill(card, empty_state("puzzles", "No plan", str(error), again))
            return
        if self._focus:
            self._begin(planner, planner.practice(self._focus))
        else:
            fill(card, *self._offer(planner))

    def _begin(self, planner: Planner, items: list[Item]) -> None:
        begin_workout(planner, self._focus, items)
        self.app.go(routes.Today(self.route.habit))

    def _offer(self, planner: Planner) -> list[Element | None]:
        contents, items, diagnosis = el("ul.plan-items"), list[Item](), planner.diagnosis

        def plan(minutes: int) -> None:
            items[:] = planner.daily(minutes)
            counts = Counter(item.kind for item in items)
            fill(contents, *(_line(kind, planned(kind, count)) for kind, count in counts.items()))

        def choose(minutes: str) -> None:
            choose_minutes(self.app, int(minutes))
            plan(int(minutes))

        plan(minutes := chosen_minutes(self.app))
        focus = diagnosis.focus
        promise = f"Once Kibitz has {LEAST_GAMES} of your games, this is built around your own habits."
        bring = button("Bring your games", partial(bring_games, self.app), icon="download")
        return [
            el("h2", f"Today’s focus: {habit_title(focus.habit).lower()}" if focus else "Your workout"),
            el("p", focus.sentence if focus else promise),
            choices("Length", {str(each): f"{each} minutes" for each in MINUTES}, str(minutes), choose),
            contents,
            el(
                "div.row",
                button("Start", partial(self._begin, planner, items), icon="resume", style="primary"),
                None if diagnosis.has_enough_games else bring,
            ),
        ]

    def _ending(self, workout: Workout) -> Element:
        app, done = self.app, workout.tally()
        tomorrow = app.now() + _DAY
        due = Repeats(app.profile).count_due(tomorrow) + len(self._diary.due_dangers(tomorrow))
        return el(
            "section.card.plan",
            el("h2", "Practice done" if self._focus else "Done for today"),
            el("ul.plan-items", *(_line(kind, accomplished(kind, marks)) for kind, marks in done.items())),
            el("p.note.good", f"For your next game: {habit_advice(workout.habit)}")
            if workout.habit
            else None,
            el("p", when_to_return(due)),
            el(
                "div.row",
                el("a.button.primary", "See your progress", href=routes.Progress().link),
                button("Another round", partial(app.go, routes.Today(self.route.habit, again=True))),
            ),
        )


def _line(kind: Kind, text: str) -> Element:
    return el("li", icon(_ICONS[kind]), text)
