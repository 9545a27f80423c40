"""What both kinds of game with a friend show when the game is over, or is not there."""

from app.browser.dom import Element, el
from app.controllers.friend.invitations import own_person, type_name, typed_name
from app.controllers.profile.profiles import name_profile
from app.drawing.sprite import icon
from app.peer import fields
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import empty_state, field
from app.ui.kit.ending import Ending
from app.ui.kit.game_panel import GamePanel
from app.ui.screen import AnyScreen


def ending(screen: AnyScreen, view: GamePanel, *actions: Element | None) -> Element:
    review = el("a.button.primary", icon("chart"), "Review game", href=routes.Review(view.game.id).link)
    return Ending(screen, view, review if view.game.local_colors else None, *actions).element


def missing_game(cause: str) -> Element:
    back = el("a.button.primary", "Play a friend", href=routes.Friend().link)
    return el("div.page", el("section.card", empty_state("link", "This game cannot be opened", cause, back)))


def name_field(app: App) -> Element:
    """A profile with no name yet takes the one that is typed, so that the person has one name everywhere."""
    is_nameless = app.profile.is_nameless
    box = el(
        "input",
        type="text",
        value=typed_name(app) or (None if is_nameless else app.profile.name),
        placeholder=app.profile.name,
        maxlength=fields.MAX_NAME,
        on_input=lambda event: type_name(app, str(event.target.value)),
        on_change=lambda _: name_profile(app, own_person(app).name) if is_nameless else None,
    )
    return field("Your name", box)
