"""Holds back the second half of a double tap, on every control of the page."""

from app.browser.dom import Event, listen, window
from app.controllers.board.double_tap import DoubleTapGuard, Tap


def guard_against_double_taps() -> None:
    guard, began_on_control = DoubleTapGuard(), False

    def pressed(event: Event) -> None:
        """Where the first half took its button away, the second would select the text that came instead."""
        nonlocal began_on_control
        if event.detail <= 1:
            began_on_control = bool(event.target.closest("button, a"))
        elif began_on_control:
            event.preventDefault()

    def clicked(event: Event) -> None:
        target = event.target
        control = (
            target.closest("label") or target.closest("[data-move]") or target.closest("button, a, summary")
        )
        if not (control and event.detail):  # a key or a script clicks with no count
            return
        is_touch = getattr(event, "pointerType", "") == "touch"
        tap = Tap(
            control,
            control.textContent,
            event.clientX,
            event.clientY,
            event.timeStamp / 1000,
            event.detail,
            is_touch,
        )
        if not guard.admits(tap):
            event.preventDefault()
            event.stopPropagation()

    listen(window, "click", clicked, capture=True)
    listen(window, "mousedown", pressed, capture=True)
