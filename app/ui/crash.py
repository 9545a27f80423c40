"""What the person sees after an unexpected exception."""

from app.browser.dom import document, el, window
from app.browser.files import copy_text
from app.ui.kit.controls import button
from app.ui.kit.dialogs import Dialog


def show_crash(traceback: str) -> None:
    if document.querySelector(".crash-details"):
        return
    details = f"{traceback}\n{window.navigator.userAgent}"
    box = el("textarea.crash-details", details, readonly=True, rows=8, aria_label="Details")
    outcome = el("p.muted", role="status")

    async def copy() -> None:
        box.select()
        outcome.textContent = "Copied." if await copy_text(details) else "Selected: copy it with Ctrl+C."

    advice = "Your game is saved. If something no longer works, reload the page."
    dialog = Dialog("Something went wrong", el("p", advice), box, outcome)
    dialog.footer.append(button("Copy details", copy, icon="copy"))
    dialog.add_button("Continue", style="primary")
