"""The New game dialog."""

from collections.abc import Callable
from functools import partial

import chess

from app.browser.dom import Element, el
from app.controllers.play.starting import last_choices
from app.drawing.sprite import icon
from app.game.new_game import LONGEST_NAME, GameChoices
from app.library.ratings import beaten_levels, game_rating, load_ratings
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import choices, field, switch
from app.ui.kit.dialogs import FormDialog
from app.ui.kit.setup_choices import clock_choice, color_choice
from app.ui.screens.play.ladder import LadderChoice

_OPPONENTS = {"computer": "Computer", "person": "Two players"}


async def ask_for_choices(
    app: App, begin: Callable[[GameChoices], object], *, start: chess.Board | None, replaces_a_game: bool
) -> None:
    """Unless the person cancels, the choices go to `begin`, and are remembered for the next time."""
    await load_ratings(app.store)
    setup = last_choices(app)
    if start is not None:
        setup.color = chess.COLOR_NAMES[start.turn]
    ladder = LadderChoice(setup, game_rating(app.profile), await beaten_levels(app.library))
    computer, people = el("div.stack", ladder.element, color_choice(setup)), _people_part(app, setup)

    def choose_opponent(opponent: str) -> None:
        setup.opponent = opponent
        computer.hidden = opponent != "computer"
        people.hidden = opponent == "computer"
        ladder.set_hidden(opponent != "computer")

    warning = "A game is in progress. Start a new one? The old one stays in Games, where you can resume it."
    dialog = FormDialog(
        "New game" if start is None else "Play from here",
        "Start game",
        el("p.note", warning) if replaces_a_game else None,
        el(
            "div.explained.opponents",
            choices("Opponent", _OPPONENTS, setup.opponent, choose_opponent, picture=icon),
            _elsewhere() if start is None else None,
        ),
        computer,
        people,
        clock_choice(setup),
        switch("Chess960", setup.chess960, partial(setattr, setup, "chess960")) if start is None else None,
        id="new-game",
    )
    dialog.element.classList.add("new-game")
    choose_opponent(setup.opponent)
    dialog.submitted.connect(lambda: app.profile.document("setup").update(vars(setup)))
    dialog.submitted.connect(partial(begin, setup))
    await dialog.answer()


def _people_part(app: App, setup: GameChoices) -> Element:
    def name_field(side: str) -> Element:
        attribute = f"{side.lower()}_name"
        box = el(
            "input",
            type="text",
            value=getattr(setup, attribute),
            placeholder=side,
            maxlength=LONGEST_NAME,
            list="profile-names",
            on_input=lambda event: setattr(setup, attribute, str(event.target.value)),
        )
        return field(f"{side}'s name", box)

    names = el("div.columns", name_field("White"), name_field("Black"))
    profiles = app.store.profile_names().values()
    suggestions = el("datalist", *(el("option", value=name) for name in profiles), id="profile-names")
    rated = "Give the names of two profiles to play a rated game."
    return el("div.explained", names, *([suggestions, el("p.muted", rated)] if len(profiles) > 1 else []))


def _elsewhere() -> Element:
    return el(
        "div.columns.elsewhere",
        el("a.button", icon("link"), "A friend online", href=routes.Friend().link),
        el("a.button", icon("globe"), "On Lichess", href=routes.Lichess().link),
    )
