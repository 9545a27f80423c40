"""Building and changing the page. Strings become text nodes and attribute values, never markup."""

import itertools
import weakref
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy
from pyodide.ffi import to_js as _to_js

from app.browser.protocols import Element as Element
from app.browser.protocols import Event as Event
from app.core import tasks

Handler = Callable[[Event], object]

window: Any = js
document: Any = js.document

_SVG = "http://www.w3.org/2000/svg"
_LISTENERS = "data-listeners"


def to_js(value: object) -> Any:
    """Dictionaries become plain objects, lists arrays, and bytes a Uint8Array."""
    return _to_js(value, dict_converter=js.Object.fromEntries)


def el(selector: str, *children: Element | str | None, **attributes: object) -> Element:
    """An element, as in `el("a.button.quiet", "Games", href="#games", aria_current="page")`.

    `on_click=handler` adds a listener. None, as a child or a value, is left out; so is False as a value.
    """
    tag, *classes = selector.split(".")
    return _dress(document.createElement(tag), classes, children, attributes)


def svg(selector: str, *children: Element | str | None, **attributes: object) -> Element:
    """As `el`, for SVG."""
    tag, *classes = selector.split(".")
    return _dress(document.createElementNS(_SVG, tag), classes, children, attributes)


def _dress(
    element: Element,
    classes: list[str],
    children: tuple[Element | str | None, ...],
    attributes: dict[str, Any],
) -> Element:
    if classes:
        element.setAttribute("class", " ".join(classes))
    for name, value in attributes.items():
        if name.startswith("on_"):
            on(element, name.removeprefix("on_"), value)
        elif value is not None and value is not False:
            set_attribute(element, name.rstrip("_").replace("_", "-"), value)
    if children:
        element.append(*(child for child in children if child is not None))
    return element


def set_attribute(element: Element, name: str, value: object) -> None:
    """None and False remove the attribute. True sets it: to "true" for ARIA, else empty."""
    if value is None or value is False:
        element.removeAttribute(name)
    elif value is True:
        element.setAttribute(name, "true" if name.startswith("aria-") else "")
    else:
        element.setAttribute(name, str(value))


def set_text(element: Element, text: str) -> None:
    """Leaves equal text alone, so that a live region does not repeat itself."""
    if element.textContent != text:
        element.textContent = text


def find(root: Element, selector: str) -> Element:
    """An element that the caller built, and so knows to be there."""
    found = root.querySelector(selector)
    assert found, selector
    return found


def data_of(element: Element, name: str) -> str:
    return element.getAttribute(f"data-{name}") or ""


def set_progress(bar: Element, value: float) -> None:
    bar.setAttribute("value", str(value))


def set_pressed(button: Element, is_pressed: bool) -> None:
    button.setAttribute("aria-pressed", str(is_pressed).lower())


def fill(parent: Element, *children: Element | str | None) -> None:
    parent.replaceChildren(*(child for child in children if child is not None))


class _Listener:
    def __init__(self, handler: Handler) -> None:
        self.handler: Handler | None = handler

    def __call__(self, event: Event) -> None:
        if self.handler:
            tasks.call(self.handler, event)


_numbers = itertools.count()
_listeners: weakref.WeakValueDictionary[str, _Listener] = weakref.WeakValueDictionary()


def on(element: Element, event: str, handler: Handler) -> None:
    """Listen on an element, for as long as it lives or until `release`."""
    number = str(next(_numbers))
    _listeners[number] = listener = _Listener(handler)
    element.addEventListener(event, create_proxy(listener))
    element.setAttribute(_LISTENERS, f"{element.getAttribute(_LISTENERS) or ''} {number}".strip())


def release(root: Element) -> None:
    """Drop the handlers under a root that is gone for good.

    A handler that refers to its own element forms a cycle through Python and JavaScript, which neither
    collector can see. Screens and dialogs are released when they close.
    """
    for element in (root, *root.querySelectorAll(f"[{_LISTENERS}]")):
        for number in (element.getAttribute(_LISTENERS) or "").split():
            if listener := _listeners.pop(number, None):
                listener.handler = None


def listen(target: Any, event: str, handler: Handler, *, capture: bool = False) -> Callable[[], None]:
    """Listen on the window, a worker or the like, and return the function that stops it."""
    proxy = create_proxy(_Listener(handler))
    target.addEventListener(event, proxy, capture)

    def stop() -> None:
        target.removeEventListener(event, proxy, capture)
        proxy.destroy()

    return stop
