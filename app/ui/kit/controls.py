"""Buttons and form controls. An action may be a plain or an async function."""

import asyncio
import itertools
from collections.abc import Callable, Mapping

from app.browser.dom import Element, Handler, el, on, set_text
from app.browser.protocols import File
from app.core import tasks
from app.drawing.sprite import icon as make_icon

Action = Callable[[], object]

_groups = itertools.count()


def _one_at_a_time(action: Action) -> Handler:
    """While an async action is under way, another press does nothing."""
    running: list[asyncio.Task[object]] = []

    def pressed(_: object) -> None:
        if all(task.done() for task in running) and asyncio.iscoroutine(result := action()):
            running[:] = [tasks.spawn(result)]

    return pressed


def relabel(button: Element, label: str) -> None:
    set_text(button.lastElementChild, label)


def button(label: str, action: Action, *, icon: str | None = None, style: str = "plain") -> Element:
    """`style` is plain, primary, soft, quiet, danger, or tool: an icon over a label, for a `.toolbar`."""
    picture = make_icon(icon) if icon else None
    return el(
        f"button.button.{style}", picture, el("span", label), type="button", on_click=_one_at_a_time(action)
    )


def icon_button(label: str, action: Action, icon: str) -> Element:
    return el(
        "button.button.quiet.icon-only",
        make_icon(icon),
        type="button",
        aria_label=label,
        title=label,
        on_click=_one_at_a_time(action),
    )


def file_button(label: str, on_files: Callable[[list[File]], object], *, multiple: bool = False) -> Element:
    """Opens the file picker. It takes any file: phones know no `.pgn`, and would grey such files out."""

    def picked(_: object) -> object:
        files = list(picker.files)
        picker.value = ""  # so that the same file can be picked again
        return on_files(files) if files else None

    picker = el("input", type="file", multiple=multiple, hidden=True, aria_label=label, on_change=picked)
    return el("span", button(label, picker.click, icon="upload"), picker)


def field(label: str, control: Element) -> Element:
    return el("label.field", el("span", label), control)


def switch(label: str, checked: bool, on_change: Callable[[bool], object] | None = None) -> Element:
    box = el("input", type="checkbox", checked=checked)
    if on_change:
        on(box, "change", lambda event: on_change(bool(event.target.checked)))
    return el("label.switch", el("span", label), box)


def select(
    options: Mapping[str, str], chosen: str, on_change: Callable[[str], object] | None = None
) -> Element:
    """A drop-down of labels by value. Wrap it in `field`."""
    control = el(
        "select",
        *(el("option", label, value=value, selected=value == chosen) for value, label in options.items()),
    )
    if on_change:
        on(control, "change", lambda event: on_change(str(event.target.value)))
    return control


def choices(
    legend: str,
    options: Mapping[str, str],
    chosen: str,
    on_change: Callable[[str], object],
    *,
    picture: Callable[[str], Element] | None = None,
) -> Element:
    """Radio buttons that look like a row of tiles."""
    name = f"choice-{next(_groups)}"
    tiles = (
        el(
            "label.choice",
            el("input", type="radio", name=name, value=value, checked=value == chosen),
            picture(value) if picture else None,
            el("span", label),
        )
        for value, label in options.items()
    )
    return el(
        "fieldset.choices",
        el("legend", legend),
        el("div", *tiles),
        on_change=lambda event: on_change(str(event.target.value)),
    )


def empty_state(icon: str, title: str, advice: str, *actions: Element | None) -> Element:
    return el("div.empty", make_icon(icon), el("h2", title), el("p", advice), el("div.row", *actions))
