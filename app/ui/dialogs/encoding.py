"""The question about a file that is not Unicode: no detector can be sure of a few accented letters."""

from collections.abc import Sequence
from itertools import filterfalse, islice

from app.browser.dom import el, set_text
from app.pgn.decoding import ENCODINGS, UnreadableError, decode
from app.pgn.problems import quoted, shortened
from app.ui.kit.controls import field, select
from app.ui.kit.dialogs import Dialog

_SAMPLE_LINES = 5


async def confirm_encoding(files: Sequence[tuple[str, bytes]]) -> str | None:
    """The encoding that the person chose; empty to let each file's guess stand; None if they cancel."""
    for name, data in files:
        try:
            text, guess = decode(data)
        except UnreadableError:
            continue  # reading it will say why
        if guess:
            return await _ask(name, data, text, guess)
    return ""


async def _ask(name: str, data: bytes, text: str, guess: str) -> str | None:
    sample = el("p.note.code.encoding-sample", aria_live="polite")

    def show(text: str) -> None:
        lines = islice(filterfalse(str.isascii, text.splitlines()), _SAMPLE_LINES)
        set_text(sample, "\n".join(shortened(line, 90) for line in lines))

    choice = select({guess: guess} | ENCODINGS, guess, lambda encoding: show(decode(data, encoding)[0]))
    dialog = Dialog(
        "Do these letters look right?",
        el("p", f"{quoted(name)} is not Unicode, so it was read as {ENCODINGS.get(guess, guess)}."),
        sample,
        field("Encoding", choice),
    )
    dialog.add_button("Cancel")
    dialog.add_button("Continue", "yes", style="primary")
    show(text)
    if not await dialog.answer():
        return None
    return "" if choice.value == guess else str(choice.value)
