"""Draws the help of a game: the hint, the coach, the evaluation bar and Insights.

The words and the detectors are imported on first use, to keep start-up short.
"""

from functools import partial
from typing import TYPE_CHECKING

from app.browser.dom import el, fill, set_attribute
from app.controllers.board.game import Action
from app.controllers.play.play import PlayController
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
        self._hint_button = button("Hint", play.hints.more, icon="bulb", style="tool")
        self._hint_button.hidden = play.hints.limit == "0"
        self._more = button("More help", self._open_menu, icon="coach", style="tool")
        self._more.setAttribute("aria-haspopup", "dialog")
        self._more.setAttribute("aria-label", "More help")  # or its badge would change its name
        self.buttons = el("div.help-buttons", self._hint_button, self._more, role="group", aria_label="Help")
        self._hint_text, self._coach_text = el("p", aria_live="polite"), el("p")
        self._said: tuple[str, ...] = ()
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

    def _open_menu(self) -> None:
        from app.ui.screens.play.help_menu import open_help_menu

        open_help_menu(self._play, self.buttons.parentElement)

    def _draw(self) -> None:
        play = self._play
        self._draw_hint()
        self._draw_coach()
        self._panel.show_evaluation(play.evaluation.is_on)
        set_attribute(self._more, "data-on", play.has_standing_help)
        if play.shows_insights and self._insights is None:
            from app.ui.kit.insights import Insights

            self._insights = Insights(self._panel.board)
            self.notes.append(self._insights.element)
        if self._insights:
            self._insights.show(play.board.position if play.shows_insights else None)

    def _draw_hint(self) -> None:
        hints, step = self._play.hints, 0
        said: tuple[str, ...] = ("Thinking…",) if hints.is_searching else ()
        if shown := hints.shown:
            from app.wording.hints import hint_steps

            hint, step = shown
            said = hint_steps(self._play.game.board, hint, self._app.settings.notation)[:step]
        relabel(
            self._hint_button, _HINT_LABELS[step] + ("" if hints.left is None or step else f" ({hints.left})")
        )
        # Not `disabled`, which would take the keyboard's focus away between two steps.
        set_attribute(self._hint_button, "aria-disabled", not hints.can_say_more)
        if said != self._said:  # it is a live region
            self._said = said
            fill(self._hint_text, *(el("span", f"{sentence} ") for sentence in said))
        set_attribute(self._hint, "data-silent", not said)
        self._panel.board.show_shapes("hint", hints.arrows)

    def _draw_coach(self) -> None:
        warning, explanation = self._play.coach.warning, None
        if warning:
            from app.wording.verdicts import warning_text

            notation = self._app.settings.notation
            explanation = warning.explanation(warning.color, notation)
            if self._coach.hidden and explanation:
                fill(self._coach_text, el("strong", warning_text(warning, notation)), f" {explanation.text}")
        self._coach.hidden = warning is None
        is_live = self._play.board.cursor.at_end
        self._panel.board.show_shapes("coach", explanation.arrows if explanation and is_live else ())
