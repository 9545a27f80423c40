"""The part of the panel that says how a try is going, and afterwards what there is to learn."""

from functools import partial

from app.board import Badge
from app.browser.dom import Element, el, fill, release, set_attribute, set_text
from app.controllers.board.exercise import ExerciseController
from app.controllers.train.puzzles import PuzzlesController
from app.train.repeats import Card, wait_in_words
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.kit.feedback_sign import draw_standing
from app.wording.exercises import RIGHT_EVENTS, WRONG_EVENTS, advice, headline
from app.wording.solutions import Point


class FeedbackView:
    """One for each try."""

    def __init__(self, app: App, puzzles: PuzzlesController, card: Card, attempt: ExerciseController) -> None:
        self._app = app
        self._puzzles = puzzles
        self._card = card
        self._attempt = attempt
        self._sign = el("span.feedback-sign")
        self._status = el("p.status", id="status", role="status")
        self._advice = el("p.muted")
        self._asking = (
            button("Hint", attempt.hint, icon="bulb"),
            button("Show solution", attempt.give_up, icon="eye"),
        )
        self.next = button("Next puzzle", puzzles.next, icon="next", style="primary")
        self._analyse = button(
            "Analyse", lambda: app.go(routes.Analyse(shown=attempt.played)), icon="analyse"
        )
        self.lesson = el("div.lesson")
        self.element = el(
            "div.feedback",
            el("div.feedback-words", self._sign, el("div", self._status, self._advice)),
            el("div.row", *self._asking, self.next, self._analyse),
        )

    @property
    def badges(self) -> list[Badge]:
        feedback, position = self._attempt.feedback, self._puzzles.board.position
        if feedback.move is None or position.move_stack != [*feedback.board.move_stack, feedback.move]:
            return []
        if feedback.event in WRONG_EVENTS:
            return [Badge(feedback.move.to_square, "✕", "wrong")]
        return [Badge(feedback.move.to_square, "✓", "right")] if feedback.event in RIGHT_EVENTS else []

    def draw(self) -> None:
        attempt, origin = self._attempt, self._card.origin
        solver, notation = attempt.exercise.solver, self._app.settings.notation
        draw_standing(self.element, self._sign, attempt, solver)
        set_text(self._status, headline(attempt.feedback, solver, notation))
        set_text(self._advice, advice(attempt.feedback, origin.label if origin else "", notation))
        set_attribute(self.element, "data-your-move", self._puzzles.board.input.can_move)
        # The focus would be lost with the buttons that go; on the board or in the text box it may stay.
        hands_on = self.next.hidden and (attempt.has_given_up or self.element.matches(":focus-within"))
        self.next.hidden = self._analyse.hidden = not attempt.is_finished
        if hands_on and attempt.is_finished:
            self.next.focus()
        for control in self._asking:
            control.hidden, control.disabled = attempt.is_finished, attempt.has_given_up

    def draw_lesson(self) -> None:
        if self._attempt.is_finished:
            release(self.lesson)
            fill(self.lesson, *map(self._point, self._puzzles.points), self._afterword())

    def _point(self, point: Point) -> Element:
        show = partial(self._puzzles.board.seek, point.ply)
        words = el("strong", point.title), el("span", point.text)
        return el(
            "button.point", *words, type="button", title="Show it on the board", on_click=lambda _: show()
        )

    def _afterword(self) -> Element:
        puzzles, origin, words = self._puzzles, self._card.origin, el("div.afterword")
        if origin and puzzles.has_game:
            words.append(el("a", "See it in the game", href=routes.Review(origin.game_id, origin.ply).link))
        if puzzles.is_retired:
            words.append(el("p.muted", "It will not return."))
        elif (returns_at := puzzles.consequence.returns_at) is not None:
            wait = wait_in_words(returns_at - self._app.now())
            words.append(
                el(
                    "p.muted",
                    f"It returns in {wait}. ",
                    button("Don’t repeat", puzzles.retire, style="quiet"),
                )
            )
        return words
