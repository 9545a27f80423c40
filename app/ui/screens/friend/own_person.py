"""The name and the rating that a person brings to a game with a friend."""

from app.browser.dom import Element, el
from app.controllers.welcome import name_profile
from app.library.ratings import game_rating
from app.peer import fields
from app.peer.terms import Person
from app.ui.context import App
from app.ui.kit.controls import field


def own_name(app: App) -> str:
    return fields.name(_typed_name(app).strip() or app.profile.name)


def name_field(app: App) -> Element:
    """A profile with no name yet takes the one that is typed, so that the person has one name everywhere."""
    is_nameless = app.profile.is_nameless
    box = el(
        "input",
        type="text",
        value=_typed_name(app) or (None if is_nameless else app.profile.name),
        placeholder=app.profile.name,
        maxlength=fields.MAX_NAME,
        on_input=lambda event: app.profile.document("friend").set("name", str(event.target.value)),
        on_change=lambda _: name_profile(app, own_name(app)) if is_nameless else None,
    )
    return field("Your name", box)


def _typed_name(app: App) -> str:
    return str(app.profile.document("friend").get("name", ""))


def own_person(app: App) -> Person:
    return Person(own_name(app), game_rating(app.profile).value)
