"""The Games screen: the profile's library."""

from functools import partial
from itertools import pairwise
from operator import attrgetter

import chess

from app.browser.dom import Element, el
from app.core.tasks import Slot
from app.core.text_search import searchable
from app.drawing.sprite import icon
from app.game.game import Player
from app.store.game_record import Summary
from app.train.digest import digests
from app.ui import routes
from app.ui.dialogs.backups import export_library, reminder
from app.ui.dialogs.naming import name_game
from app.ui.dialogs.review_all import ReviewAllControl
from app.ui.kit.controls import button, empty_state, icon_button, select
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.kit.words import counted, day_of
from app.ui.screen import Screen
from app.ui.screens.games.game_list import GameList, game_row
from app.ui.screens.games.storage_notes import StorageNotes
from app.ui.screens.games.thumbnails import Thumbnails
from app.wording.status import ENDINGS

_ORDERS = {"saved": "Last changed", "started": "Date played"}


def _player(player: Player) -> str:
    return player.name if player.level or player.rating is None else f"{player.name} ({player.rating})"


def _facts(game: Summary) -> list[str]:
    facts = [day_of(game.started), counted((game.plies + 1) // 2, "move")]
    if game.time_control:
        facts.append(str(game.time_control))
    if game.result and game.result.reason in ENDINGS:
        facts.append(ENDINGS[game.result.reason])
    return facts


class GamesScreen(Screen[routes.Games]):
    async def build(self) -> Element:
        self._library = self.app.library
        self._thumbnails = Thumbnails(self)
        self._texts: dict[Summary, str] = {}
        self._rereading = Slot(self.scope)
        self._focus_next: str | None = None  # the id of the row that gets the keyboard after the next redraw
        self._order = select(_ORDERS, "saved", lambda _: self._draw())
        self._order.setAttribute("aria-label", "Sort by")
        self._list: GameList[Summary] = GameList(self._row, self._order)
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
            ),
        )
        await self._reread()
        self.scope.watch(self._library.changed, lambda _: self._rereading.start(self._reread()))
        self.scope.watch(self._library.identity.changed, lambda: self._rereading.start(self._reread()))
        actions = el("div.row", button("Import", self._import, icon="upload"), self._export)
        return el(
            "div.page.wide",
            el("header.page-head", el("h1", "Games"), actions),
            reminder(self.app),
            self._storage_notes.element,
            self._review_all.element,
            self._empty,
            self._list.element,
        )

    async def _reread(self) -> None:
        index = await self._library.index()
        self._digests, self._sides = digests(self.app.profile), self._library.identity.sides_of(index)
        self._texts = {game: self._texts.get(game) or self._search_text(game) for game in index}
        self._draw()
        if (id := self._focus_next) is not None:
            self._focus_next = None
            self._list.focus_on(lambda row: row.id == id)

    def _draw(self) -> None:
        games = sorted(self._texts, key=attrgetter(self._order.value), reverse=True)
        self._list.show(games, [self._texts[game] for game in games])
        self._list.element.hidden = self._export.hidden = not games
        self._empty.hidden = bool(games)
        self._storage_notes.draw()

    def _findings(self, game: Summary) -> list[str]:
        """The opening and the accuracy, where training has worked them out."""
        digest = self._digests.get(game.id)
        if digest is None:
            return []
        is_current = digest.accuracy is not None and digest.saved == game.saved
        return list(filter(None, (digest.opening, f"{digest.accuracy:.0f}% accuracy" if is_current else "")))

    def _search_text(self, game: Summary) -> str:
        score = game.result.score if game.result else "unfinished"
        names = game.title, game.white.name, game.black.name
        return searchable(*names, score, *_facts(game), *self._findings(game))

    def _row(self, game: Summary) -> Element:
        id = game.id
        main: Element | None
        if game.result is None:
            main = el("a.button", icon("resume"), "Resume", href=routes.Play(id).link)
        else:
            main = (
                el("a.button", icon("chart"), "Review", href=routes.Review(id).link) if game.plies else None
            )
        color = self._sides[id]
        about = el(
            "div",
            el("p.game-title", game.title) if game.title else None,
            *(el("p.muted", " · ".join(line)) for line in (_facts(game), self._findings(game)) if line),
        )
        return game_row(
            f"{_player(game.white)} – {_player(game.black)}",
            game.result.score if game.result else "*",
            about,
            main,
            icon_button("Analyse", partial(self.app.go, routes.Analyse(id)), "analyse"),
            icon_button("Rename", partial(self._rename, id), "edit"),
            icon_button("Export", partial(self._export_one, id), "download"),
            icon_button("Delete", partial(self._delete, id), "trash"),
            picture=self._thumbnails.of(game, color is not chess.BLACK),
            outcome=game.result.fate_of(color) if game.result and color is not None else None,
        )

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

    async def _delete(self, id: str) -> None:
        self._focus_next = next((row.id for before, row in pairwise(self._list.found) if before.id == id), "")
        if game := await self._library.delete(id):
            name = game.title or f"{game.white.name} – {game.black.name}"
            toast(
                f"Deleted “{name}”.", action=("Undo", partial(self._library.save, game)), seconds=UNDO_SECONDS
            )
