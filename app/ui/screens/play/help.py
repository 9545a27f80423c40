"""Draws the help of a game: the hint, the coach, the evaluation bar and Insights.

The words and the detectors are imported on first use, to keep start-up short.
"""

from functools import partial
from typing import TYPE_CHECKING

from app.browser.dom import el, fill, set_attribute, set_pressed, set_text
from app.controllers.game import Action
from app.controllers.play import PlayController
from app.drawing.sprite import icon
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.controls import button, relabel
from app.ui.screen import AnyScreen

if TYPE_CHECKING:
    from app.ui.kit.insights import Insights

_HINT_LABELS = ("Hint", "Show piece", "Show move", "Hint")


class HelpView:
    def __init__(self, screen: AnyScreen, play: PlayController, panel: BoardPanel) -> None:
        self._play = play
        self._panel = panel
        self._app = screen.app
        self._insights: Insights | None = None
        self.hint_button = button("Hint", play.hints.more, icon="bulb", style="tool")
        self.coach_button = button("Coach", play.coach.toggle, icon="coach", style="tool")
        self.evaluation_button = button("Evaluation", play.evaluation.toggle, icon="gauge", style="tool")
        self.insights_button = button("Insights", play.toggle_insights, icon="eye", style="tool")
        self.hint_button.hidden = play.hints.limit == "0"
        self.coach_button.hidden = play.computer_side is None
        self._hint_text, self._coach_text = el("p", aria_live="polite"), el("p")
        take_back = partial(play.act, Action.UNDO, not play.computer_side)
        answers = button("Take it back", take_back, style="primary"), button("Play on", play.coach.play_on)
        self._coach = el(
            "div.advice.coach", icon("coach"), self._coach_text, el("div.row", *answers), role="alert"
        )
        self._hint = el("div.advice.hint", icon("bulb"), self._hint_text)
        self.notes = el("div.notes", self._coach, self._hint)
        screen.keys.update(h=play.hints.more, i=play.toggle_insights)
        screen.scope.watch(play.board.changed, self._draw)
        screen.scope.watch(play.evaluation.changed, lambda: panel.evaluation.show(play.evaluation.score))
        self._draw()

    def _draw(self) -> None:
        play = self._play
        self._draw_hint()
        self._draw_coach()
        self._panel.show_evaluation(play.evaluation.is_on)
        set_pressed(self.evaluation_button, play.evaluation.is_on)
        set_pressed(self.insights_button, play.shows_insights)
        if play.shows_insights and self._insights is None:
            from app.ui.kit.insights import Insights

            self._insights = Insights(self._panel.board)
            self.notes.append(self._insights.element)
        if self._insights:
            self._insights.show(play.board.position if play.shows_insights else None)

    def _draw_hint(self) -> None:
        hints, said, step = self._play.hints, "", 0
        if shown := hints.shown:
            from app.wording.hints import hint_steps

            hint, step = shown
            said = " ".join(hint_steps(self._play.game.board, hint, self._app.settings.notation)[:step])
        relabel(
            self.hint_button, _HINT_LABELS[step] + ("" if hints.left is None or step else f" ({hints.left})")
        )
        # Not `disabled`, which would take the keyboard's focus away between two steps.
        set_attribute(self.hint_button, "aria-disabled", not hints.can_say_more)
        set_text(self._hint_text, "Thinking…" if hints.is_searching else said)
        set_attribute(self._hint, "data-silent", not (said or hints.is_searching))
        self._panel.board.show_shapes("hint", hints.arrows)

    def _draw_coach(self) -> None:
        warning, explanation = self._play.coach.warning, None
        if warning:
            from app.wording.explanations import explain, warning_text

            notation = self._app.settings.notation
            explanation = explain(warning, warning.color, notation)
            if self._coach.hidden and explanation:
                fill(self._coach_text, el("strong", warning_text(warning, notation)), f" {explanation.text}")
        self._coach.hidden = warning is None
        set_pressed(self.coach_button, self._play.coach.is_on)
        is_live = self._play.board.cursor.at_end
        self._panel.board.show_shapes("coach", explanation.arrows if explanation and is_live else ())
