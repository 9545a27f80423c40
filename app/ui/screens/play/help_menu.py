"""The kinds of help that stay on through a game, each with what it does."""

from collections.abc import Callable

from app.browser.dom import Element, el
from app.controllers.play.play import PlayController
from app.drawing.sprite import icon
from app.ui.kit.menu import Menu, corner_of


def open_help_menu(play: PlayController, toolbar: Element) -> None:
    def kind(name: str, picture: str, effect: str, is_on: bool, toggle: Callable[[], None]) -> Element:
        about = el("span.muted", effect, id=f"about-{picture}")
        box = el(
            "input",
            type="checkbox",
            checked=is_on,
            aria_label=name,
            aria_describedby=f"about-{picture}",
            on_change=lambda _: toggle(),
        )
        return el("label.switch.help-kind", icon(picture), el("span", el("strong", name), about), box)

    coach = kind(
        "Coach", "coach", "Stops you after a blunder, and says why.", play.coach.is_on, play.coach.toggle
    )
    Menu(
        "More help",
        corner_of(toolbar),
        None if play.computer_side is None else coach,
        kind(
            "Evaluation",
            "gauge",
            "A bar that shows who is ahead.",
            play.evaluation.is_on,
            play.evaluation.toggle,
        ),
        kind(
            "Insights", "eye", "Lists the threats and weak spots.", play.shows_insights, play.toggle_insights
        ),
        el("p.muted.help-price", "A game with any help, a hint too, is not rated."),
    )
