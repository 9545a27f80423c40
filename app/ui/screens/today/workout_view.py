"""A workout under way: the board, how far it has got, and what to do next."""

from functools import partial

from app.browser.dom import Element, el, fill, find, release, set_attribute, set_text
from app.controllers.board.exercise import ExerciseController
from app.controllers.train.workout import WorkoutController
from app.drawing.sprite import icon
from app.habits.workout import Item, Kind, Workout
from app.review.habits import Habit
from app.ui import routes
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.celebration import celebrate
from app.ui.kit.controls import button
from app.ui.kit.feedback_sign import draw_standing
from app.ui.screen import AnyScreen
from app.wording.exercises import advice, headline
from app.wording.habits import habit_advice, habit_title
from app.wording.workout import DONE_ELSEWHERE

_TITLES = {
    Kind.DRILL: "An earlier mistake",
    Kind.POSITION: "From your game",
    Kind.THREAT: "From your game",
    Kind.SAFETY: "From your game",
    Kind.PUZZLE: "Puzzle",
    Kind.FINISH: "A won game",
    Kind.REPERTOIRE: "Repertoire",
    Kind.LESSON: "Lesson",
    Kind.ENDGAME: "Endgame",
}
_LEAVING_BUTTONS = {
    Kind.FINISH: "Play it out",
    Kind.REPERTOIRE: "Rehearse",
    Kind.LESSON: "Open the lesson",
    Kind.ENDGAME: "Play it",
}


class WorkoutView:
    def __init__(self, screen: AnyScreen, focus: Habit | None, workout: Workout) -> None:
        self._app = app = screen.app
        self._run = run = WorkoutController(app, screen.scope, focus, workout)
        self._panel = panel = BoardPanel(screen, run.board)
        self._count, self._title = el("strong.workout-count"), el("span.muted")
        self._steps = el("div.workout-steps", aria_hidden=True)
        self._sign, self._advice = el("span.feedback-sign"), el("p.muted")
        self._status = el("p.status", id="status", role="status")
        self._buttons, self._lesson = el("div.row"), el("div.lesson")
        words = el("div.feedback-words", self._sign, el("div", self._status, self._advice))
        self._feedback = el("div.feedback", words, self._buttons)
        self._stage: object = None
        screen.keys.update(h=run.hint, n=run.next)
        screen.scope.watch(run.board.changed, self._draw)
        screen.scope.watch(run.marked, self._draw_steps)
        screen.scope.watch(run.served, self._draw_steps)
        screen.scope.watch(run.ended, partial(app.go, routes.Today(focus or "", has_just_ended=True)))
        screen.scope.watch(run.solved, lambda: celebrate(app, panel.board.element, is_big=False))
        self._draw_steps()
        self._draw()
        habit = workout.habit
        tip = habit and el(
            "div.panel-section", el("h2", habit_title(habit)), el("p.muted", habit_advice(habit))
        )
        self.element = panel.lay_out(
            el(
                "div.puzzle-work",
                tip or None,
                self._feedback,
                self._lesson,
                panel.moves.element,
                panel.stepper,
            ),
            top=el("div.puzzle-strip", self._count, self._title, self._steps),
            kind="workout",
        )

    def _draw_steps(self) -> None:
        run, workout = self._run, self._run.workout
        set_text(self._count, f"{run.number} of {len(workout.items)}")
        set_text(self._title, _TITLES[run.item.kind] if run.item else "")
        marks = [*workout.marks, *[None] * (len(workout.items) - len(workout.marks))]
        fill(self._steps, *(el("span", data_mark=mark) for mark in marks))

    def _draw(self) -> None:
        run, attempt, item = self._run, self._run.attempt, self._run.item
        side = attempt.exercise.solver if attempt else run.board.bottom
        draw_standing(self._feedback, self._sign, attempt, side)
        self._panel.moves.element.hidden = attempt is None or run.danger is not None
        if attempt and run.danger:
            words = run.danger.standing(attempt.feedback)
        elif attempt:
            feedback, notation = attempt.feedback, self._app.settings.notation
            words = headline(feedback, side, notation), advice(feedback, run.mistake, notation)
        elif item:
            words = (
                ("This one could not be set up.", run.problem) if run.problem else DONE_ELSEWHERE[item.kind]
            )
        else:
            words = "Setting up the board…", ""
        set_text(self._status, words[0])
        set_text(self._advice, words[1])
        self._panel.board.show_shapes("workout", run.arrows)
        if self._stage != (stage := (item, attempt and attempt.is_finished and 1 + len(run.points))):
            self._stage = stage
            self._draw_choices(item, attempt)
        if item and attempt and not attempt.is_finished:
            set_attribute(find(self._buttons, "button"), "aria-disabled", not attempt.awaits_move)

    def _draw_choices(self, item: Item | None, attempt: ExerciseController | None) -> None:
        run = self._run
        release(self._buttons)
        fill(self._lesson)
        if item is None:
            fill(self._buttons)
        elif attempt is None:
            fill(self._buttons, None if run.problem else self._leaving_button(item), button("Skip", run.skip))
        elif not attempt.is_finished:
            first = (
                button(run.danger.denial, run.deny_danger, icon="tick", style="soft")
                if run.danger
                else button("Hint", attempt.hint, icon="bulb")
            )
            fill(self._buttons, first, button("Show solution", attempt.give_up, icon="eye"))
        else:
            go_on = button(
                "Next" if run.workout.next_item else "Finish", run.next, icon="next", style="primary"
            )
            review = routes.Review(item.subject, item.ply).link
            fill(
                self._buttons,
                go_on,
                el("a.button", icon("chart"), el("span", "See it in the game"), href=review)
                if run.game
                else None,
            )
            points = (el("p.point", el("strong", each.title), el("span", each.text)) for each in run.points)
            fill(self._lesson, *points)
            if not self._panel.stepper.matches(":focus-within"):
                go_on.focus()

    def _leaving_button(self, item: Item) -> Element:
        async def leave() -> None:
            self._app.go(await self._route_of(item))

        return button(_LEAVING_BUTTONS[item.kind], leave, icon="next", style="primary")

    async def _route_of(self, item: Item) -> routes.Route:
        if item.kind is Kind.FINISH:
            return routes.Play((await self._run.game_to_finish()).id)
        if item.kind is Kind.REPERTOIRE:
            return routes.Rehearse()
        if item.kind is Kind.ENDGAME:
            return routes.Lesson.due()
        return routes.Lesson.about(item.subject) if item.subject else routes.Lesson()
