"""Bringing games and positions in: from files, pasted text or a link.

One game opens on the analysis board, and several in a list (app/ui/screens/games/file_screen.py).
"""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

import chess.pgn

from app.browser.dom import Event, el, fill, set_attribute
from app.browser.files import FileError, prepare_to_decode, read_file, read_piece
from app.browser.protocols import File
from app.controllers.games.site_links import is_site_link, pgn_behind
from app.core.slices import in_slices
from app.learn.codes import is_course_code, is_result_code
from app.library.importing import Importer, index_files
from app.pgn import Entry, Problem, Reading, index_pgn, parse_link
from app.pgn.decoding import MAX_BYTES
from app.pgn.reader import read_entry_in_slices
from app.pgn.writer import write_tags
from app.store.backup import looks_like_backup
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.encoding import confirm_encoding
from app.ui.dialogs.restoring import restore_file
from app.ui.dialogs.site_games import bring_games
from app.ui.kit.controls import button, field, file_button
from app.ui.kit.dialogs import Dialog, close_dialogs
from app.ui.kit.notices import toast
from app.ui.kit.problems import problem_list
from app.ui.kit.words import counted

_SLOW_TO_WRITE = 50_000  # characters; a longer game is stored as it came
_ENOUGH_TO_TELL = 200  # bytes
_LONGEST_SHOWN_TEXT = 200_000  # a text box is slow beyond this
# A browser names a second download "x.csv (1).zst".
_PUZZLE_FILE = re.compile(r"\.[ct]sv( ?\(\d+\))?(\.(zst|gz|zip|bz2|xz))?$", re.IGNORECASE)
# One word with slashes in it is meant as a FEN, however wrong, and deserves the FEN reader's diagnosis.
_MEANT_AS_FEN = re.compile(r"\s*+[^\s/:]++(?:/[^\s/]*+){3,12}(?: [^\n]*+)?\s*+")


def open_import(app: App) -> None:
    """The dialog that asks for a file or a text."""
    _ImportDialog(app)


async def import_text(app: App, text: str) -> None:
    close_dialogs()
    await _ImportDialog(app, text if len(text) <= _LONGEST_SHOWN_TEXT else "").read_text(text)


async def import_files(app: App, files: Sequence[File]) -> None:
    close_dialogs()
    await _ImportDialog(app).read_files(files)


class _ImportDialog:
    """It stays open until something has been read without a problem, so a pasted text can be corrected."""

    def __init__(self, app: App, text: str = "") -> None:
        self._app = app
        self._box = el(
            "textarea.code",
            text,
            rows=8,
            placeholder="1. e4 e5 2. Nf3 …",
            spellcheck="false",
            autocapitalize="off",
            on_keydown=self._key,
        )
        self._findings = el("div.findings", role="alert")
        self._dialog = Dialog(
            "Import",
            button("From Lichess or Chess.com", lambda: bring_games(app), icon="download", style="soft"),
            el(
                "div.drop-zone",
                file_button("Choose a PGN file", self.read_files, multiple=True),
                el("p.muted", "or drop it anywhere on the page"),
            ),
            field("Or paste a PGN, a FEN or a link", self._box),
            el("p.muted", "A link to a Lichess game or study is fetched from lichess.org."),
            self._findings,
        )
        self._dialog.add_button("Cancel")
        self._dialog.footer.append(button("Import", lambda: self.read_text(self._box.value), style="primary"))
        self._box.focus()

    async def _key(self, event: Event) -> None:
        if event.key == "Enter" and (event.ctrlKey or event.metaKey):
            await self.read_text(self._box.value)

    async def read_text(self, text: str) -> None:
        if not text.strip():
            await self._settle(Reading([], [Problem("Choose a file, or paste a game into the box.")]))
        elif is_result_code(text):
            await self._take_results(text)
        elif is_course_code(text):
            self._app.go(routes.Learn(code=text))
        elif is_site_link(text):
            fill(self._findings, el("progress", aria_label="Fetching"))
            pgn = await pgn_behind(self._app, text)
            await self._read("From Lichess", [pgn] if isinstance(pgn, Problem) else index_pgn(pgn))
        elif reading := parse_link(f"#fen={text}" if _MEANT_AS_FEN.fullmatch(text) else text):
            await self._settle(reading)
        else:
            await self._read("Pasted games", index_pgn(text))

    async def read_files(self, files: Sequence[File]) -> None:
        if all(_PUZZLE_FILE.search(file.name) for file in files):
            from app.ui.dialogs.puzzle_import import import_puzzles  # it brings all of training with it

            self._dialog.close()
            await import_puzzles(self._app, files)
            return
        fill(self._findings, el("progress", aria_label="Reading"))
        try:
            if len(files) == 1 and looks_like_backup(await read_piece(files[0], 0, _ENOUGH_TO_TELL)):
                self._dialog.close()
                await restore_file(self._app, files[0])
                return
            contents = [(str(file.name), await read_file(file, limit=MAX_BYTES)) for file in files]
            if all(is_result_code(data[:_ENOUGH_TO_TELL].decode(errors="replace")) for _, data in contents):
                await self._take_results(".".join(data.decode(errors="replace") for _, data in contents))
                return
            await prepare_to_decode()
        except FileError as error:
            await self._settle(Reading([], [Problem(str(error))]))
            return

        if (encoding := await confirm_encoding(contents)) is None:
            fill(self._findings)
            return
        if len(files) > 1:
            await self._read(counted(len(files), "file"), index_files(contents, encoding))
        else:
            await self._read(contents[0][0], index_pgn(contents[0][1], encoding))

    async def _take_results(self, text: str) -> None:
        from app.ui.dialogs.results import take_results  # it brings the courses with it

        if problem := await take_results(self._app, text):
            await self._settle(Reading([], [Problem(problem)]))

    async def _read(self, name: str, index: Iterable[Entry | Problem]) -> None:
        rest = iter(index)
        entries: list[Entry] = []
        problems: list[Problem] = []
        async for item, _ in in_slices(rest):
            if not self._dialog.element.isConnected:
                return
            if isinstance(item, Problem):
                problems.append(item)
            elif not entries and "Goal" in item.tags:  # a course: in Games its answers would show
                from app.ui.dialogs.courses import open_course

                self._dialog.close()
                await open_course(self._app, name, chain([item], rest))
                return
            elif entries:
                self._app.go(routes.Import(name, chain(problems, entries, [item], rest)))
                return
            else:
                entries.append(item)
        reading = await read_entry_in_slices(entries[0], self._show_progress) if entries else Reading([], [])
        if not self._dialog.element.isConnected:
            return
        if reading.games and not (problems or reading.problems) and len(entries[0].movetext) > _SLOW_TO_WRITE:
            tree = reading.games[0]
            await self._keep_and_open(tree, f"{write_tags(tree.headers)}\n{entries[0].movetext.strip()}\n\n")
        else:
            await self._settle(Reading(reading.games, problems + reading.problems))

    def _show_progress(self, share: float) -> None:
        fill(self._findings, el("progress", max=1, value=share, aria_label="Reading"))

    async def _settle(self, reading: Reading) -> None:
        tree = reading.games[0] if reading.games else None
        if tree and not reading.problems:
            await self._keep_and_open(tree)
            return
        anyway = button("Open what was read", lambda: self._keep_and_open(tree)) if tree else None
        fill(self._findings, el("div.note.problem", problem_list(reading.problems)), anyway)
        set_attribute(self._box, "rows", 5)
        self._findings.scrollIntoView(False)

    async def _keep_and_open(self, tree: chess.pgn.Game, source: str = "") -> None:
        if not tree.variations:
            self._app.go(routes.Analyse(shown=tree))
            return
        game, is_new = await Importer(self._app.library).add_tree(tree, source)
        if is_new:
            self._app.opened.just_read = {game.id: tree}
        else:
            toast("This game is already in Games.")
        self._app.go(routes.Analyse(game.id))
