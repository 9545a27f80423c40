"""Menus, for what is seldom wanted. Nothing of one is built until it is opened."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from app.browser.dom import Element, Event, document, on, window
from app.ui.kit.controls import Action, button, icon_button
from app.ui.kit.dialogs import Dialog

_MARGIN = 8  # pixels
_STEPS = {"ArrowDown": 1, "ArrowUp": -1}


@dataclass(frozen=True)
class Item:
    label: str
    action: Action
    icon: str
    is_enabled: bool = True


Items = Iterable[Item | None]


class Menu(Dialog):
    """Beside a point of the window; on a phone, a sheet at the bottom. A click outside closes it."""

    def __init__(self, title: str, point: tuple[float, float], *content: Element | None) -> None:
        super().__init__(title, *content, kind="menu")
        box, (x, y) = self.element, point
        on(box, "click", lambda event: self.close() if event.target == box else None)
        on(box, "keydown", self._key)
        left = x if x < window.innerWidth / 2 else x - box.offsetWidth
        top = y if y + box.offsetHeight < window.innerHeight - _MARGIN else y - box.offsetHeight
        box.style.setProperty("--left", f"{max(_MARGIN, left)}px")
        box.style.setProperty("--top", f"{max(_MARGIN, top)}px")
        if first := self.body.querySelector(":enabled"):
            first.focus()

    def _key(self, event: Event) -> None:
        if event.key in _STEPS:
            event.preventDefault()
            self._focus(_STEPS[event.key])

    def _focus(self, step: int) -> None:
        if controls := list(self.body.querySelectorAll(":enabled")):
            here = next((index for index, each in enumerate(controls) if each == document.activeElement), -1)
            controls[(here + step) % len(controls)].focus()


def corner_of(control: Element) -> tuple[float, float]:
    """Where a control's menu opens."""
    box = control.getBoundingClientRect()
    return box.left + box.width, box.top


def open_menu(title: str, point: tuple[float, float], items: Items) -> None:
    def choose(item: Item) -> object:
        menu.close()
        return item.action()

    rows = []
    for item in filter(None, items):
        rows.append(button(item.label, partial(choose, item), icon=item.icon, style="quiet"))
        rows[-1].disabled = not item.is_enabled
    menu = Menu(title, point, *rows)


def menu_button(items: Callable[[], Items], label: str = "Menu", *, is_tool: bool = True) -> Element:
    """For a toolbar, or else just the icon."""

    def show() -> None:
        open_menu(label, corner_of(control), items())

    control = button(label, show, icon="menu", style="tool") if is_tool else icon_button(label, show, "menu")
    control.setAttribute("aria-haspopup", "dialog")
    return control
