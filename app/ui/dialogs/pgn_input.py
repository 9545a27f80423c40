"""Asks for PGN, as a file or as text, for a feature that keeps it in its own way."""

from collections.abc import Awaitable, Callable, Iterable

import chess.pgn

from app.browser.dom import el, fill
from app.browser.files import FileError, prepare_to_decode, read_file
from app.browser.protocols import File
from app.pgn import Entry, Problem, Reading, read_entry
from app.ui.kit.controls import button, field, file_button
from app.ui.kit.dialogs import Dialog
from app.ui.kit.long_work import with_progress

_MOST_BYTES = 5 * 2**20


def ask_for_pgn(
    title: str,
    label: str,
    advice: str,
    use: Callable[[str, bytes | str], Awaitable[str]],
    file_label: str = "Choose a PGN file",
) -> None:
    """`use` gets a file's name or "", and the content. If it returns a problem, the dialog stays."""

    async def hand_over(name: str, content: bytes | str) -> None:
        settle(await use(name, content) if content.strip() else "Choose a file, or paste into the box.")

    async def picked(files: list[File]) -> None:
        try:
            await prepare_to_decode()
            await hand_over(str(files[0].name), await read_file(files[0], limit=_MOST_BYTES))
        except FileError as error:
            settle(str(error))

    def settle(problem: str) -> None:
        if problem:
            fill(findings, el("p.note.problem", problem))
        else:
            dialog.close()

    box = el("textarea.code", rows=6, spellcheck="false", autocapitalize="off")
    findings = el("div", role="alert")
    dialog = Dialog(title, el("p", advice), file_button(file_label, picked), field(label, box), findings)
    dialog.add_button("Cancel")
    dialog.footer.append(button("Import", lambda: hand_over("", str(box.value)), style="primary"))


async def read_all(index: Iterable[Entry | Problem]) -> tuple[list[chess.pgn.Game], list[Problem]]:
    """With a progress bar. Cancelling gives no games."""
    items = list(index)
    steps = (read_entry(item) if isinstance(item, Entry) else Reading([], [item]) for item in items)
    readings = await with_progress("Reading", steps, len(items))
    if len(readings) < len(items):
        return [], [Problem("Reading was cancelled.")]
    games = [game for reading in readings for game in reading.games]
    problems = [problem for reading in readings for problem in reading.problems]
    return games, problems if games or problems else [Problem("There is no game in this.")]
