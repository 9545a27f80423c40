"""The Games screen: the profile's library."""

from functools import partial
from itertools import pairwise

import chess

from app.browser.dom import Element, el
from app.controllers.lasting.game_finder import facts_of
from app.core.tasks import Slot
from app.drawing.sprite import icon
from app.game.game import Player
from app.library.opening_names import name_openings
from app.store.game_record import Summary
from app.ui import routes
from app.ui.dialogs.backups import export_library, reminder
from app.ui.dialogs.naming import name_game
from app.ui.dialogs.review_all import ReviewAllControl
from app.ui.kit.controls import button, empty_state
from app.ui.kit.menu import Item, Items, menu_button
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.screen import Screen
from app.ui.screens.games.filters import Filters
from app.ui.screens.games.game_list import PAGE, GameList, game_row
from app.ui.screens.games.storage_notes import StorageNotes
from app.ui.screens.games.thumbnails import Thumbnails


class GamesScreen(Screen[routes.Games]):
    async def build(self) -> Element:
        self._library = self.app.library
        self._finder = finder = self.app.opened.finder
        self._thumbnails = Thumbnails(self)
        self._rereading = Slot(self.scope)
        self._focus_next: str | None = None  # the id of the row that gets the keyboard after the next redraw
        self._filters = Filters(self.app, finder, self._draw)
        self._list: GameList[Summary] = GameList(
            self._row, lambda game: game.id, self._filters.toggle, filters=self._filters.element
        )
        self._list.box.value = finder.query
        self._list.drawn.connect(lambda: setattr(finder, "query", self._list.box.value))
        self._export = button("Export all", partial(export_library, self.app), icon="download")
        self._storage_notes = StorageNotes(self.app)
        self._review_all = ReviewAllControl(self)
        self._empty = el(
            "section.card",
            empty_state(
                "games",
                "No games yet",
                "Every game that you play is kept here. You can also drop a PGN file on this page.",
                el("a.button.primary", "Play a game", href="#play"),
                button("Bring your games", self._bring_games, icon="download"),
            ),
        )
        await finder.begin(PAGE + 1)
        self._draw()
        self.scope.run(self._catch_up())
        for changed in (
            self._library.changed,
            self._library.identity.changed,
            self._library.collections.changed,
        ):
            self.scope.on_close(changed.connect(lambda *_: self._rereading.start(self._reread())))
        actions = el("div.row", button("Import", self._import, icon="upload"), self._export)
        return el(
            "div.page.wide",
            el("header.page-head", el("h1", "Games"), actions),
            reminder(self),
            self._storage_notes.element,
            self._review_all.element,
            self._empty,
            self._list.element,
        )

    async def _catch_up(self) -> None:
        if not self._finder.is_whole:
            await self._reread()
        self.scope.watch(self._library.drills_made, self._show_accuracies)
        self.app.opened.catch_up()
        if await name_openings(self._library, self.app.openings, await self._library.index()):
            await self._reread()

    def _show_accuracies(self) -> None:
        if not self._rereading.is_busy:
            self._rereading.start(self._reread_if_shown())

    async def _reread_if_shown(self) -> None:
        """Thousands of games may be waiting for theirs, and only the rows in view need drawing again."""
        if await self._finder.has_new_accuracy(self._list.shown):
            await self._reread()

    async def _reread(self) -> None:
        await self._finder.refresh()
        self._draw()
        if (id := self._focus_next) is not None:
            self._focus_next = None
            self._list.focus_on(lambda row: row.id == id)

    def _draw(self) -> None:
        finder = self._finder
        self._list.show(*finder.filtered(), finder.total, is_whole=finder.is_whole)
        self._list.element.hidden = self._export.hidden = not finder.total
        self._empty.hidden = bool(finder.total)
        self._filters.draw()
        self._storage_notes.draw()

    def _main_action(self, game: Summary) -> Element | None:
        if game.is_chapter:
            return el("a.button", icon("analyse"), el("span", "Open"), href=routes.Analyse(game.id, 0).link)
        if game.result:
            return (
                el("a.button", icon("chart"), el("span", "Review"), href=routes.Review(game.id).link)
                if game.plies
                else None
            )
        return el("a.button", icon("resume"), el("span", "Resume"), href=routes.Play(game.id).link)

    def _player(self, player: Player) -> str:
        name = self.app.library.identity.name_of(player)
        return name if player.level or player.rating is None else f"{name} ({player.rating})"

    def _row(self, game: Summary) -> Element:
        color, is_headed_by_title = self._finder.side(game), game.is_named_by_title
        lines = facts_of(game), self._finder.findings(game)
        about = el(
            "div",
            el("p.game-title", game.title) if game.title and not is_headed_by_title else None,
            *(el("p.muted", " · ".join(line)) for line in lines if line),
        )
        return game_row(
            game.title if is_headed_by_title else f"{self._player(game.white)} – {self._player(game.black)}",
            game.result.score if game.result and not game.is_chapter else "*",
            about,
            self._main_action(game),
            menu_button(partial(self._menu, game), is_tool=False),
            picture=self._thumbnails.of(game, color is not chess.BLACK),
            outcome=game.result.fate_of(color) if game.result and color is not None else None,
            unfinished="" if game.is_chapter else "Unfinished",
        )

    def _menu(self, game: Summary) -> Items:
        go, id = self.app.go, game.id
        if not game.is_chapter:
            other_way = Item("Analyse", partial(go, routes.Analyse(id)), "analyse")
        elif game.result:
            other_way = Item("Review", partial(go, routes.Review(id)), "chart")
        else:
            other_way = Item("Play on", partial(go, routes.Play(id)), "resume")
        return (
            other_way,
            Item("Rename", partial(self._rename, id), "edit"),
            Item("Details", partial(self._edit_details, id), "person")
            if game.origin.has_details and not game.is_chapter
            else None,
            Item("Export", partial(self._export_one, id), "download"),
            Item("Delete", partial(self._delete, id), "trash"),
        )

    def _bring_games(self) -> object:
        from app.ui.dialogs.site_games import bring_games

        return bring_games(self.app)

    def _import(self) -> None:
        from app.ui.dialogs.importing import open_import  # the PGN reader is slow to load

        open_import(self.app)

    async def _export_one(self, id: str) -> None:
        from app.ui.dialogs.exporting import open_export

        if game := await self._library.load(id):
            open_export(self.app, game)

    async def _rename(self, id: str) -> None:
        if (game := await self._library.load(id)) and await name_game(game):
            self._library.save(game)
            self._focus_next = game.id

    async def _edit_details(self, id: str) -> None:
        from app.library.drafts import Drafts  # these bring the PGN reader with them
        from app.library.saving_analyses import change_details, details_of
        from app.ui.dialogs.details import ask_for_details

        app, library = self.app, self._library
        if game := await library.load(id):
            old = details_of(library, game)
            if new := await ask_for_details("Details", old, app.profile.own_name):
                change_details(library, Drafts(app.profile, app.now, app.store.new_id), game, old, new)
                self._focus_next = game.id

    async def _delete(self, id: str) -> None:
        self._focus_next = next((row.id for before, row in pairwise(self._list.found) if before.id == id), "")
        if game := await self._library.delete(id):
            name = game.title or f"{game.white.name} – {game.black.name}"
            toast(
                f"Deleted “{name}”.", action=("Undo", partial(self._library.save, game)), seconds=UNDO_SECONDS
            )
