"""Text to hand to someone else."""

from app.browser.dom import Element, el, set_text, window
from app.browser.files import copy_text
from app.ui.kit.controls import button, field


def is_on_this_device() -> bool:
    """If so, a link to this copy of Kibitz would lead nowhere on another."""
    location = window.location
    return location.protocol == "file:" or location.hostname in ("localhost", "127.0.0.1")


def copyable(label: str, text: str, *, primary: bool) -> Element:
    box = el("input", type="text", readonly=True, value=text, on_focus=lambda event: event.target.select())
    outcome = el("span.muted", aria_live="polite")

    async def copy() -> None:
        copied = await copy_text(text)
        if not copied:
            box.focus()
        set_text(
            outcome, "Copied." if copied else "The browser would not copy. It is selected: copy it yourself."
        )

    action = button(f"Copy {label.split()[-1]}", copy, icon="copy", style="primary" if primary else "plain")
    return el("div", el("div.with-button", field(label, box), action), outcome)
