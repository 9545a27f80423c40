"""Choosing a side and a time control, for a game here or with a friend."""

from functools import partial

import chess

from app.browser.dom import Element, Event, el, set_text
from app.drawing.sprite import icon, piece_image
from app.game.new_game import CLOCKS, GameChoices
from app.ui.kit.controls import choices, field
from app.wording.status import clock_in_words

_COLORS = {"white": "White", "random": "Random", "black": "Black"}
_CUSTOM = (
    ("minutes", "Minutes", 180, "any"),
    ("increment", "Increment (s)", 180, 1),
    ("per_move", "Limit a move (s)", 3600, 1),
)


def clock_choice(setup: GameChoices) -> Element:
    """Writes into `setup`. Its number fields take part in their form's validation."""

    def typed(name: str, event: Event) -> None:
        if event.target.checkValidity():
            setattr(setup, name, float(event.target.value or 0))
            describe()

    def number(name: str, label: str, most: int, step: object) -> Element:
        value = f"{getattr(setup, name):g}"
        return field(
            label,
            el(
                "input", type="number", min=0, max=most, step=step, value=value, on_input=partial(typed, name)
            ),
        )

    custom = el("fieldset.columns", *(number(*entry) for entry in _CUSTOM), aria_label="Custom clock")

    meaning = el("p.muted", aria_live="polite")

    def describe() -> None:
        meaning.hidden = setup.clock != "custom"
        set_text(meaning, clock_in_words(setup.time_control()))

    def choose(clock: str) -> None:
        setup.clock = clock
        describe()
        custom.hidden = custom.disabled = clock != "custom"

    choose(setup.clock)
    return el("div.stack.clock-choice", choices("Clock", CLOCKS, setup.clock, choose), custom, meaning)


def color_choice(setup: GameChoices) -> Element:
    def picture(color: str) -> Element:
        return icon("dice") if color == "random" else piece_image(chess.Piece(chess.KING, color == "white"))

    return choices("Play as", _COLORS, setup.color, partial(setattr, setup, "color"), picture=picture)
