"""The link from a lesson, a rehearsal or a game back to the workout that it is part of."""

from app.browser.dom import Element, el
from app.controllers.train.today import workout_awaiting
from app.drawing.sprite import icon
from app.habits.workout import Kind
from app.ui import routes
from app.ui.context import App


def way_back_to_workout(app: App, kind: Kind, game_id: str = "") -> Element | None:
    if (focus := workout_awaiting(app, kind, game_id)) is None:
        return None
    return el(
        "a.button.primary.way-back", icon("puzzles"), "Back to your workout", href=routes.Today(focus).link
    )
