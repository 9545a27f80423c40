"""What both kinds of game with a friend show when the game is over, or is not there."""

from app.browser.dom import Element, el
from app.drawing.sprite import icon
from app.ui import routes
from app.ui.kit.controls import empty_state
from app.ui.kit.ending import Ending
from app.ui.kit.game_panel import GamePanel
from app.ui.screen import AnyScreen


def ending(screen: AnyScreen, view: GamePanel, *actions: Element | None) -> Element:
    review = el("a.button.primary", icon("chart"), "Review game", href=routes.Review(view.game.id).link)
    return Ending(screen, view, review if view.game.local_colors else None, *actions).element


def missing_game(cause: str) -> Element:
    back = el("a.button.primary", "Play a friend", href=routes.Friend().link)
    return el("div.page", el("section.card", empty_state("link", "This game cannot be opened", cause, back)))
