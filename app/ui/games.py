"""The Games screen: the profile's library."""

from functools import partial
from itertools import pairwise

from app.browser.dom import Element, el, fill
from app.browser.files import download
from app.game.game import Player
from app.search import searchable
from app.store.game_record import Summary
from app.store.records import DAMAGED
from app.ui.backups import export_library, open_rescue, reminder
from app.ui.kit.controls import button, empty_state, icon_button, select
from app.ui.kit.dialogs import confirm
from app.ui.kit.game_list import GameList, game_row
from app.ui.kit.icons import icon
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.kit.words import counted, day_of
from app.ui.naming import name_game
from app.ui.screen import Screen
from app.ui.train.review_all import ReviewAllControl

_ORDERS = {"saved": "Last changed", "started": "Date played"}
_MOST_DAMAGED_SHOWN = 20


def _player(player: Player) -> str:
    return player.name if player.level or player.rating is None else f"{player.name} ({player.rating})"


def _facts(game: Summary) -> list[str]:
    facts = [day_of(game.started), counted((game.plies + 1) // 2, "move")]
    if game.time_control:
        facts.append(str(game.time_control))
    if game.result is None:
        facts.append("unfinished")
    elif game.result.reason != "unstated":
        facts.append(game.result.reason.replace("-", " "))
    return facts


def _search_text(game: Summary) -> str:
    score = game.result.score if game.result else ""
    return searchable(game.title, game.white.name, game.black.name, score, *_facts(game))


class GamesScreen(Screen):
    def build(self) -> Element:
        self._library = self.app.profile.library
        self._games = {game.id: (game, _search_text(game)) for game in self._library.summaries()}
        self._order = select(_ORDERS, "saved", lambda _: self._draw())
        self._order.setAttribute("aria-label", "Sort by")
        self._list: GameList[Summary] = GameList(self._row, self._order)
        self._export = button("Export all", partial(export_library, self.app), icon="download")
        self._trouble = el("div.stack")
        self._review_all = ReviewAllControl(self)
        self._empty = el(
            "section.card",
            empty_state(
                "games",
                "No games yet",
                "Every game that you play is kept here. You can also drop a PGN file on this page.",
                el("a.button.primary", "Play a game", href="#play"),
            ),
        )
        self.on_leave(self.app.store.records.changed_elsewhere.connect(self._changed_elsewhere))
        self._draw()
        actions = el("div.row", button("Import", self._import, icon="upload"), self._export)
        return el(
            "div.page.wide",
            el("header.page-head", el("h1", "Games"), actions),
            reminder(self.app),
            self._trouble,
            self._review_all.element,
            self._empty,
            self._list.element,
        )

    def _draw(self) -> None:
        order = self._order.value
        games = sorted(self._games.values(), key=lambda pair: getattr(pair[0], order), reverse=True)
        self._list.show([game for game, _ in games], [text for _, text in games])
        self._list.element.hidden = self._export.hidden = not games
        self._empty.hidden = bool(games)
        self._draw_trouble()

    def _reread(self, id: str) -> None:
        self._games.pop(id, None)
        if game := self._library.summary(id):
            self._games[id] = game, _search_text(game)
        self._draw()
        self._review_all.draw_soon()

    def _changed_elsewhere(self, key: str) -> None:
        id = key.rpartition(":")[2]
        if key == self._library.key(id):
            self._reread(id)

    def _row(self, game: Summary) -> Element:
        id = game.id
        if game.result is None:
            main = el("a.button", icon("resume"), "Resume", href=f"#play/{id}")
        else:
            main = el("a.button", icon("chart"), "Review", href=f"#review/{id}") if game.plies else None
        title = el("strong", game.title) if game.title else None
        return game_row(
            f"{_player(game.white)} – {_player(game.black)}",
            game.result.score if game.result else "*",
            el("p.muted", title, " · " if title else None, " · ".join(_facts(game))),
            main,
            icon_button("Analyse", partial(self.app.go, f"analyse/{id}"), "analyse"),
            icon_button("Rename", partial(self._rename, id), "edit"),
            icon_button("Export", partial(self._export_one, id), "download"),
            icon_button("Delete", partial(self._delete, id), "trash"),
        )

    def _import(self) -> None:
        from app.ui.importing import open_import  # the PGN reader is slow to load

        open_import(self.app)

    def _export_one(self, id: str) -> None:
        from app.ui.exporting import open_export

        if game := self._library.load(id):
            open_export(game)
        else:
            self._reread(id)

    async def _rename(self, id: str) -> None:
        game = self._library.load(id)
        if game is None:
            self._reread(id)
        elif await name_game(game):
            self._library.save(game)
            self._reread(game.id)
            self._list.focus_on(lambda row: row.id == game.id)

    def _delete(self, id: str) -> None:
        following = next((row for before, row in pairwise(self._list.found) if before.id == id), None)
        game = self._library.delete(id)
        self._reread(id)
        self._list.focus_on(lambda row: row is following)
        if game is None:
            return

        def undo() -> None:
            self._library.save(game)
            if self._list.element.isConnected:
                self._reread(game.id)

        name = game.title or f"{game.white.name} – {game.black.name}"
        toast(f"Deleted “{name}”.", action=("Undo", undo), seconds=UNDO_SECONDS)

    def _draw_trouble(self) -> None:
        records = self.app.store.records
        damaged = records.keys(DAMAGED)
        fill(
            self._trouble,
            self._unsaved_note() if records.unsaved else None,
            self._damaged_card(damaged) if damaged else None,
        )
        self._trouble.hidden = not (damaged or records.unsaved)

    def _unsaved_note(self) -> Element:
        return el(
            "div.note.problem.note-with-actions",
            el("p", "Some changes could not be stored, and last only while this page is open."),
            button("Keep them", partial(open_rescue, self.app), icon="download"),
        )

    def _damaged_card(self, keys: list[str]) -> Element:
        rows = (
            el(
                "div.note-with-actions",
                el("p.code", key.removeprefix(DAMAGED).rpartition(":")[0]),
                button("Download", partial(self._download_damaged, key), icon="download"),
                icon_button("Discard", partial(self._discard, key), "trash"),
            )
            for key in keys[:_MOST_DAMAGED_SHOWN]
        )
        return el(
            "details.note.damaged",
            el("summary", f"{counted(len(keys), 'damaged save')} set aside"),
            el("p", "They are kept exactly as they were found. Restoring a backup brings back a sound copy."),
            *rows,
        )

    def _download_damaged(self, key: str) -> None:
        from app.pgn import safe_file_name

        download(safe_file_name(f"kibitz {key}", "txt"), self.app.store.records.text(key) or "", "text/plain")

    async def _discard(self, key: str) -> None:
        if await confirm("Discard this damaged save?", "This cannot be undone.", "Discard", danger=True):
            self.app.store.records.remove(key)
            self._draw_trouble()
