"""Modal dialogs."""

import asyncio
from collections.abc import Mapping
from functools import partial

from app.browser.dom import Element, Event, document, el, on, release
from app.core.signals import Signal
from app.ui.kit.controls import button, icon_button

_open: list["Dialog"] = []


class Dialog:
    """Opens at once. Escape, the cross and leaving the screen all close it with the answer ""."""

    def __init__(self, title: str, *content: Element | str | None, kind: str = "plain") -> None:
        self.body = el("div.dialog-body", *content)
        if not self.body.querySelector("a, button, input, select, textarea"):
            self.body.tabIndex = 0  # or a keyboard could not scroll it
        self.footer = el("footer")
        header = el("header", el("h2", title), icon_button("Close", self.close, "close"))
        self.element = el(f"dialog.dialog.{kind}", header, self.body, self.footer, aria_label=title)
        self._answer: asyncio.Future[str] = asyncio.get_event_loop().create_future()
        on(self.element, "close", lambda _: self.close())
        _open.append(self)
        document.body.append(self.element)
        self.element.showModal()

    def add_button(self, label: str, answer: str = "", *, style: str = "plain") -> Element:
        """A button in the footer that closes the dialog with this answer. A primary one takes the focus."""
        added = button(label, lambda: self.close(answer), style=style)
        self.footer.append(added)
        if style == "primary":
            added.focus()
        return added

    def close(self, answer: str = "") -> None:
        if self not in _open:
            return
        _open.remove(self)
        release(self.element)
        self.element.close()
        self.element.remove()
        if not self._answer.done():
            self._answer.set_result(answer)

    async def answer(self) -> str:
        try:
            return await self._answer
        finally:
            self.close()


async def confirm(title: str, text: str, yes: str, *, no: str = "Cancel", danger: bool = False) -> bool:
    dialog = Dialog(title, el("p", text))
    dialog.add_button(no).focus()
    dialog.add_button(yes, "yes", style="danger" if danger else "primary")
    return bool(await dialog.answer())


async def choose(title: str, text: str, options: Mapping[str, str], *, style: str = "plain") -> str:
    """One of the keys of `options`, or "" if the person cancels."""
    buttons = (
        button(label, partial(lambda key: dialog.close(key), key), style=style)
        for key, label in options.items()
    )
    dialog: Dialog = Dialog(title, el("p", text), el("div.options", *buttons))
    dialog.add_button("Cancel").focus()
    return await dialog.answer()


class FormDialog(Dialog):
    """Its answer is "submit" once the fields are valid and the person presses Enter or the action."""

    def __init__(self, title: str, action: str, *fields: Element | None, id: str = "dialog-form") -> None:
        super().__init__(title, el("form.stack", *fields, id=id, on_submit=self._submit))
        self.submitted: Signal[[]] = Signal()  # sooner than the answer, within the event
        self.add_button("Cancel")
        submit = el("button.button.primary", action, type="submit", form=id)
        self.footer.append(submit)
        submit.focus()

    def _submit(self, event: Event) -> None:
        event.preventDefault()
        self.close("submit")
        self.submitted.emit()


def close_dialogs() -> None:
    for dialog in list(_open):
        dialog.close()
