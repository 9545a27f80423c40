"""The buttons and keys that step through moves."""

from app.browser.dom import el
from app.ui.kit.controls import Action, icon_button


class Stepper:
    """First, previous, next, last and flip."""

    def __init__(self, *, first: Action, previous: Action, next: Action, last: Action, flip: Action) -> None:
        self.keys: dict[str, Action] = {
            **{"ArrowLeft": previous, "ArrowRight": next, "f": flip},
            **{"Home": first, "ArrowUp": first, "End": last, "ArrowDown": last},
        }
        self._backward = (
            icon_button("First move", first, "first"),
            icon_button("Previous move", previous, "previous"),
        )
        self._forward = (icon_button("Next move", next, "next"), icon_button("Last move", last, "last"))
        self.element = el(
            "div.stepper", icon_button("Flip board", flip, "flip"), *self._backward, *self._forward
        )

    def show(self, *, at_start: bool, at_end: bool) -> None:
        for buttons, disabled in ((self._backward, at_start), (self._forward, at_end)):
            for button in buttons:
                button.disabled = disabled
