"""Choosing a time control."""

from functools import partial

from app.browser.dom import Element, Event, el
from app.game.new_game import CLOCKS, Setup
from app.ui.kit.controls import choices, field

_CUSTOM = (
    ("minutes", "Minutes", 180, "any"),
    ("increment", "Increment (s)", 180, 1),
    ("per_move", "Limit a move (s)", 3600, 1),
)


def clock_choice(setup: Setup) -> Element:
    """Writes into `setup`. Its number fields take part in their form's validation."""

    def typed(name: str, event: Event) -> None:
        if event.target.checkValidity():
            setattr(setup, name, float(event.target.value or 0))

    def number(name: str, label: str, most: int, step: object) -> Element:
        value = f"{getattr(setup, name):g}"
        return field(
            label,
            el(
                "input", type="number", min=0, max=most, step=step, value=value, on_input=partial(typed, name)
            ),
        )

    custom = el("fieldset.columns", *(number(*entry) for entry in _CUSTOM), aria_label="Custom clock")

    def choose(clock: str) -> None:
        setup.clock = clock
        custom.hidden = custom.disabled = clock != "custom"

    choose(setup.clock)
    return el("div.stack.clock-choice", choices("Clock", CLOCKS, setup.clock, choose), custom)
