"""The screen that lists the games of an imported file."""

from functools import partial

from app.browser.dom import Element, el, fill, set_progress, set_text
from app.controllers.games.file_import import FileImport
from app.controllers.lasting.game_finder import Filter
from app.controllers.lasting.listed_file import SEARCHED_TAGS, SHOWN_TAGS, ListedFile
from app.library.importing import Added
from app.pgn import Entry
from app.pgn.convert import title_of
from app.pgn.problems import shortened
from app.pgn.reader import read_entry_in_slices
from app.pgn.tokens import result_of
from app.ui import routes
from app.ui.dialogs.importing import open_import
from app.ui.dialogs.own_names import ask_once
from app.ui.kit.controls import button, empty_state
from app.ui.kit.dialogs import Dialog
from app.ui.kit.long_work import late_progress, with_progress
from app.ui.kit.problems import problem_list, show_problems
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.games.game_list import GameList, game_row

_UNCHECKED = "To save time, the moves of {:,} are checked when you open each."


class FileScreen(Screen[routes.Import]):
    async def build(self) -> Element:
        if self.route.index is not None:
            self.app.opened.listed_file = ListedFile(self.route.file_name, self.route.index)
        another = button("Import", partial(open_import, self.app), icon="upload")
        if self.app.opened.listed_file is None:
            return el("div.page", empty_state("upload", "No file is open", "Import a PGN file.", another))
        self._collection = collection = self.app.opened.listed_file
        self._add = button("Add all to library", self._add_found, icon="plus", style="primary")
        self._add.disabled = True
        self._list: GameList[Entry] = GameList(self._row, id)
        self._list.box.value = collection.query
        self._list.drawn.connect(self._searched)
        self._bar = el("progress", max=1, value=0, aria_label="Reading the file")
        self._so_far = el("p.muted")
        self._progress = el("div.file-progress")
        self._read_on()
        self._notes = el("div", hidden=True)
        head = el(
            "header.page-head", el("h1", shortened(collection.name, 80)), el("div.row", another, self._add)
        )
        return el("div.page.wide", head, self._progress, self._notes, self._list.element)

    def _read_on(self) -> None:
        reading = self.scope.run(self._read())

        def stop() -> None:
            reading.cancel()
            fill(self._progress, self._bar, self._so_far, button("Read on", self._read_on))
            self._show_all()

        fill(self._progress, self._bar, self._so_far, button("Stop", stop))

    async def _read(self) -> None:
        collection, has_drawn = self._collection, False
        async for share in collection.read_on():
            set_progress(self._bar, share)
            set_text(self._so_far, counted(len(collection.entries), "game"))
            if not has_drawn:
                has_drawn = True
                self._list.show(collection.entries, collection.texts)
        self._progress.hidden = True
        self._show_all()

    def _show_all(self) -> None:
        collection = self._collection
        self._add.disabled = False
        self._list.show(collection.entries, collection.texts)
        if collection.problems:
            summary = el("summary", counted(len(collection.problems), "problem") + " in this file")
            fill(self._notes, el("details.note", summary, problem_list(collection.problems)))
            self._notes.hidden = False

    def _searched(self) -> None:
        self._collection.query = self._list.box.value
        found = len(self._list.found)
        label = "all" if found == len(self._collection.entries) else counted(found, "game")
        set_text(self._add.lastElementChild, f"Add {label} to library")
        self._add.hidden = not found

    def _row(self, entry: Entry) -> Element:
        known = {
            tag: shortened(value, 60)
            for tag in SEARCHED_TAGS
            if (value := entry.tags.get(tag, "")).strip("?. ")
        }
        players = f"{known.get('White', 'White')} – {known.get('Black', 'Black')}"
        if is_chapter := "ChapterName" in known or not {"White", "Black"} & known.keys():
            players = shortened(title_of(entry.tags), 60) or players
        about = [known[tag].replace(".??", "") for tag in SHOWN_TAGS if tag in known] or [
            shortened(entry.movetext)
        ]
        return game_row(
            players,
            result_of(known.get("Result") or entry.movetext.rpartition(" ")[2]) or "*",
            el("p.muted", " · ".join([f"Game {entry.number}", *about])),
            button("Open", partial(self._open, entry), icon="analyse"),
            unfinished="" if is_chapter else "Unfinished",
        )

    async def _open(self, entry: Entry) -> None:
        with late_progress("Reading the game") as show_progress:
            reading = await read_entry_in_slices(entry, show_progress)
        if reading.games:
            self.app.go(routes.Analyse(shown=reading.games[0]))
        show_problems(reading.problems)

    async def _add_found(self) -> None:
        entries, library = list(self._list.found), self.app.library
        work = FileImport(self.app, self._collection.name, entries)
        await work.run(lambda steps: with_progress("Adding games", steps, len(entries)))
        await ask_once(library.identity, await library.index())
        job, kept, left = work.job, work.collection, work.left_out
        counts, problems = job.counts, job.problems
        new_start, has_habits = await work.start_ratings(), await work.brought_habits()
        why_left = (
            "This browser's storage is nearly full or blocked, so "
            if counts[Added.NO_ROOM]
            else "You cancelled, so "
        )
        dialog = Dialog(
            f"{counted(counts[Added.NEW], 'game')} added",
            el("p", f"Already in the library: {counts[Added.KNOWN]:,}.") if counts[Added.KNOWN] else None,
            el("p", f"Brought up to date: {counts[Added.CONTINUED]:,}.") if counts[Added.CONTINUED] else None,
            el("p.note", f"{why_left}{left:,} did not get in. The file is unchanged.") if left else None,
            el("p", f"They are in the collection “{kept.name}”.") if kept else None,
            el("p", new_start) if new_start else None,
            el("p.muted", _UNCHECKED.format(job.unchecked)) if job.unchecked else None,
            el("div.note.problem", problem_list(problems)) if problems else None,
        )
        if not has_habits:
            dialog.add_button("Stay here")
        dialog.add_button("Go to Games", "games", style="plain" if has_habits else "primary")
        if has_habits:
            dialog.add_button("See your habits", "habits", style="primary")
        if (answer := await dialog.answer()) == "habits":
            self.app.go(routes.Progress(starts_reviews=True))
        elif answer:
            self.app.opened.finder.filter = Filter(collection=kept.id if kept else "")
            self.app.go(routes.Games())
