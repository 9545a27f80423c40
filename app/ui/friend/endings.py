"""What both kinds of game with a friend show when the game is over, or is not there."""

from app.browser.dom import Element, el
from app.ui.context import App
from app.ui.ending import Ending
from app.ui.kit.controls import empty_state
from app.ui.kit.game_view import GameView
from app.ui.kit.icons import icon


def ending(app: App, view: GameView, *actions: Element | None) -> Element:
    review = el("a.button.primary", icon("chart"), "Review game", href=f"#review/{view.game.id}")
    return Ending(app, view, review if view.game.local_colors else None, *actions).element


def missing_game(cause: str) -> Element:
    back = el("a.button.primary", "Play a friend", href="#friend")
    return el("div.page", el("section.card", empty_state("link", "This game cannot be opened", cause, back)))
