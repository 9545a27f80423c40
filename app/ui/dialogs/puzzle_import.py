"""The dialog that imports Lichess's puzzle file."""

from collections.abc import Sequence

from app.browser import files
from app.browser.dom import Element, Event, el, fill, on, set_progress, set_text
from app.browser.protocols import File
from app.controllers.profile.interruptions import Job, under_way
from app.core.slices import in_slices
from app.store.backend import DatabaseError
from app.train.importer import MOST_BYTES, FileError, PuzzleImport
from app.train.modes import Mode
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button, field, file_button, select
from app.ui.kit.dialogs import Dialog
from app.ui.kit.problems import partial_problem_list
from app.ui.kit.words import counted

_AMOUNTS = {str(amount): f"{amount:,}" for amount in (100, 1_000, 5_000, 20_000, 50_000)}
_MOST_KEPT = 100_000  # they are all held in memory while solving


async def import_puzzles(app: App, dropped: Sequence[File] = ()) -> None:
    dialog = _ImportDialog(app)
    await dialog.show_count()
    await dialog.read(dropped)
    await dialog.dialog.answer()
    if dialog.has_changed:
        app.go(routes.Puzzles(Mode.IMPORTED if dialog.has_added else Mode.RATED))


class _ImportDialog:
    def __init__(self, app: App) -> None:
        self._app, self._puzzles = app, app.puzzles
        self.has_changed = self.has_added = False
        self._is_reading = False
        self._amount = select(_AMOUNTS, "5000")
        self._findings = el("div.findings", role="alert")
        self._count = el("div.note-with-actions")
        self._choice = el(
            "div.stack",
            field("Puzzles to keep", self._amount),
            el(
                "div.drop-zone",
                file_button("Choose a puzzle file", self.read),
                el("p.muted", ".csv or .csv.zst"),
            ),
        )
        about = (
            "Lichess publishes millions of rated puzzles, free to use, as lichess_db_puzzle.csv.zst at "
            "database.lichess.org. Choose that file here; it stays on this device."
        )
        self.dialog = Dialog("Import puzzles", el("p", about), self._choice, self._findings, self._count)
        self.dialog.add_button("Done", style="primary")
        on(self.dialog.element, "drop", self._dropped)

    def _dropped(self, event: Event) -> object:
        event.preventDefault()
        return self.read(list(event.dataTransfer.files))

    async def show_count(self) -> None:
        count = len(await self._puzzles.imported())
        self._count.hidden = not count
        held = el("p.muted", f"{counted(count, 'imported puzzle')} on this device.")
        fill(self._count, held, button("Remove them", self._remove, icon="trash"))

    async def _remove(self) -> None:
        try:
            await self._puzzles.save_imported([])
        except DatabaseError as error:
            fill(self._findings, el("p.note.problem", str(error)))
            return
        self.has_changed, self.has_added = True, False
        fill(self._findings, el("p.note.good", "The imported puzzles were removed. Your history stays."))
        await self.show_count()

    async def read(self, chosen: Sequence[File]) -> None:
        if self._is_reading or not chosen:
            return
        self._is_reading = self._choice.hidden = self._count.hidden = True
        try:
            with under_way(self._app, Job.IMPORT, str(chosen[0].name)):
                fill(self._findings, *await self._import(chosen[0]))
        finally:
            self._is_reading = self._choice.hidden = False
        await self.show_count()

    async def _import(self, file: File) -> list[Element]:
        kept = await self._puzzles.imported()
        limit = min(int(self._amount.value), _MOST_KEPT - len(kept))
        if limit <= 0:
            return [el("p.note.problem", f"Kibitz keeps up to {_MOST_KEPT:,} puzzles. Remove these first.")]
        job, failure = PuzzleImport(limit, {puzzle.id for puzzle in kept}), None
        try:
            await self._stream(file, job, limit)
        except (FileError, files.FileError) as error:
            failure = el("p.note.problem", str(error))
        if job.puzzles:
            try:
                # Read again, as another tab may have imported meanwhile.
                merged = {**{puzzle.id: puzzle for puzzle in await self._puzzles.imported()}, **job.puzzles}
                await self._puzzles.save_imported(list(merged.values()))
            except DatabaseError as error:
                return [el("p.note.problem", f"Nothing was imported. {error}")]
            self.has_changed = self.has_added = True
        return [*([failure] if failure else []), *_report(job, is_refused=failure is not None)]

    async def _stream(self, file: File, job: PuzzleImport, limit: int) -> None:
        """Stopping, or closing the dialog, keeps what has been read."""

        def stop() -> None:
            self._is_reading = False

        bar, text = el("progress", max=1, value=0, aria_label="Importing"), el("span.muted", aria_hidden=True)
        fill(self._findings, el("div.file-progress", bar, text, button("Stop", stop)))
        data = await files.read_piece(file, 0, MOST_BYTES)
        await files.prepare_to_decode()
        async for _, is_time_to_draw in in_slices(job.read(data, is_part=file.size > MOST_BYTES)):
            if is_time_to_draw:
                set_progress(bar, len(job.puzzles) / limit)
                set_text(text, f"{len(job.puzzles):,}")
                if not (self._is_reading and self.dialog.element.isConnected):
                    return


def _report(job: PuzzleImport, *, is_refused: bool) -> list[Element]:
    parts = []
    if job.puzzles or not is_refused:
        known = f" Passed over {job.known_rows:,} that you already have." if job.known_rows else ""
        parts.append(el("p.note.good", f"Imported {counted(len(job.puzzles), 'puzzle')}.{known}"))
    if job.bad_rows:
        named = partial_problem_list(job.problems, job.bad_rows, "Bad rows")
        parts.append(
            el("div.note.problem", el("strong", f"Skipped {counted(job.bad_rows, 'bad row')}."), named)
        )
    return parts
