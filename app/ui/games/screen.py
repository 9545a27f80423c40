"""The Games screen: the profile's library."""

from functools import partial
from itertools import pairwise

import chess

from app.browser.dom import Element, el
from app.game.game import Player
from app.search import searchable
from app.store.game_record import Summary
from app.train.digest import digests
from app.train.ownership import own_color
from app.ui.backups import export_library, reminder
from app.ui.games.game_list import GameList, game_row
from app.ui.games.thumbnails import Thumbnails
from app.ui.games.trouble import Trouble
from app.ui.kit.controls import button, empty_state, icon_button, select
from app.ui.kit.icons import icon
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.kit.words import counted, day_of, outcome_for
from app.ui.naming import name_game
from app.ui.screen import Screen
from app.ui.train.review_all import ReviewAllControl

_ORDERS = {"saved": "Last changed", "started": "Date played"}


def _player(player: Player) -> str:
    return player.name if player.level or player.rating is None else f"{player.name} ({player.rating})"


def _facts(game: Summary) -> list[str]:
    facts = [day_of(game.started), counted((game.plies + 1) // 2, "move")]
    if game.time_control:
        facts.append(str(game.time_control))
    if game.result and game.result.reason != "unstated":
        facts.append(game.result.reason.replace("-", " "))
    return facts


class GamesScreen(Screen):
    def build(self) -> Element:
        self._library = self.app.profile.library
        summaries = self._library.summaries()
        self._digests = digests(self.app.profile)
        self._thumbnails = Thumbnails(self)
        self._games = {game.id: (game, self._search_text(game)) for game in summaries}
        self._order = select(_ORDERS, "saved", lambda _: self._draw())
        self._order.setAttribute("aria-label", "Sort by")
        self._list: GameList[Summary] = GameList(self._row, self._order)
        self._export = button("Export all", partial(export_library, self.app), icon="download")
        self._trouble = Trouble(self.app)
        self._review_all = ReviewAllControl(self, summaries)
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
            self._trouble.element,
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
        self._trouble.draw()

    def _reread(self, id: str) -> None:
        self._games.pop(id, None)
        if game := self._library.summary(id):
            self._games[id] = game, self._search_text(game)
        self._draw()
        self._review_all.count_soon()

    def _changed_elsewhere(self, key: str) -> None:
        id = key.rpartition(":")[2]
        if key == self._library.key(id):
            self._reread(id)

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
        if game.result is None:
            main = el("a.button", icon("resume"), "Resume", href=f"#play/{id}")
        else:
            main = el("a.button", icon("chart"), "Review", href=f"#review/{id}") if game.plies else None
        color = own_color(game, self.app.profile)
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
            icon_button("Analyse", partial(self.app.go, f"analyse/{id}"), "analyse"),
            icon_button("Rename", partial(self._rename, id), "edit"),
            icon_button("Export", partial(self._export_one, id), "download"),
            icon_button("Delete", partial(self._delete, id), "trash"),
            picture=self._thumbnails.of(game, color is not chess.BLACK),
            outcome=outcome_for(game.result, color),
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
