"""Messages that do not interrupt: toasts for the eye, announcements for a screen reader."""

import asyncio
from functools import partial

from app.browser.dom import Element, document, el, release, set_attribute
from app.ui.kit.controls import Action, button, icon_button

UNDO_SECONDS = 20  # for a toast that is the only way back
_MOST_TOASTS = 3


def notice_regions() -> list[Element]:
    """Live regions must be in the page before their first message."""
    return [el("div", id="toasts", aria_live="polite"), el("div.unseen", id="announcer", aria_live="polite")]


def announce(text: str) -> None:
    document.getElementById("announcer").textContent = text


def toast(
    text: str, *, action: tuple[str, Action] | None = None, seconds: float | None = 6, topic: str = ""
) -> None:
    """With `seconds=None` it stays until dismissed. It takes the place of an earlier one on its `topic`."""
    withdraw(topic)
    message = el("div.toast", el("p", text), data_passing=seconds is not None, data_topic=topic or None)
    dismiss = partial(_remove, message)
    if action:
        label, act = action

        def act_once() -> object:
            dismiss()
            return act()

        message.append(button(label, act_once, style="quiet"))
    message.append(icon_button("Dismiss", dismiss, "close"))
    toasts = document.getElementById("toasts")
    toasts.append(message)
    _leave_room()
    for old in list(toasts.querySelectorAll("[data-passing]"))[:-_MOST_TOASTS]:
        _remove(old)
    if seconds is not None:
        asyncio.get_event_loop().call_later(seconds, dismiss)


def withdraw(topic: str) -> None:
    for message in list(document.querySelectorAll(f'.toast[data-topic="{topic}"]')):
        _remove(message)


def _remove(message: Element) -> None:
    release(message)
    message.remove()
    _leave_room()


def _leave_room() -> None:
    set_attribute(document.documentElement, "data-has-toast", bool(document.querySelector(".toast")))
