"""Ways into and out of the analysis board: the editor, a game, a file, the library, a FEN or a link."""

from app.browser.dom import Element, Event, el, window
from app.browser.files import copy_text
from app.controllers.analyse.analysis import AnalysisController
from app.game.game import Game
from app.game.result import WINNERS, automatic_result
from app.library.saving_analyses import Saved
from app.pgn import FenError, fen_link, pgn_link, read_fen
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.details import ask_for_details
from app.ui.dialogs.exporting import copied_message, open_export
from app.ui.dialogs.handing_on import add_to_study
from app.ui.dialogs.importing import open_import
from app.ui.kit.controls import button, icon_button
from app.ui.kit.menu import Item, Items
from app.ui.kit.notices import toast

_SAVED = {
    Saved.ADDED: "Saved to Games.",
    Saved.UPDATED: "The game is updated.",
    Saved.COPIED: "Saved to Games as a copy. Save now updates that.",
    Saved.KEPT_APART: "Another tab has changed this game, so yours is saved as a copy.",
}


class GameTools:
    def __init__(self, app: App, analysis: AnalysisController) -> None:
        self._analysis = analysis
        self._app = app
        self._tree = tree = analysis.tree
        self.buttons = (
            button("Import", lambda: open_import(app), icon="upload", style="tool"),
            button("Save", self._save, icon="games", style="tool"),
        )
        self._fen = el(
            "input.fen",
            type="text",
            aria_label="FEN",
            spellcheck="false",
            autocapitalize="off",
            enterkeyhint="go",
            on_focus=lambda event: event.target.select(),
            on_keydown=self._fen_key,
        )
        self.strip = el(
            "div.analyse-strip",
            self._fen,
            icon_button("Copy FEN", lambda: self._copy("FEN", tree.board.fen()), "copy"),
            icon_button("Copy link", lambda: self._copy("link", self._link()), "link"),
        )

    def items(self) -> Items:
        app, analysis, position = self._app, self._analysis, self._tree.board
        return (
            Item(
                "Play from here",
                lambda: app.go(routes.Play(start=position.copy(stack=False))),
                "play",
                automatic_result(position) is None,
            ),
            Item("Set up a position", lambda: app.go(routes.Editor(board=position)), "edit"),
            Item("Import", lambda: open_import(app), "upload"),
            Item("Export", self._export, "download"),
            Item("Save", self._save, "games"),
            Item("Save a copy", lambda: self._save(as_copy=True), "copy") if analysis.draft.game_id else None,
            Item("Details", lambda: self._save_with_details("Details"), "edit")
            if analysis.draft.game_id
            else None,
            Item("Add to…", lambda: add_to_study(app, self._tree.node, analysis.board.bottom), "plus"),
        )

    def review_button(self) -> Element | None:
        """For a game that was played to its end."""
        game = self._tree.game
        is_played = game.variations and game.headers.get("Result") in WINNERS
        return button("Review", self._review, icon="chart", style="primary") if is_played else None

    async def _review(self) -> None:
        self._app.go(routes.Review(await self._analysis.id_to_review()))

    def draw(self) -> None:
        self._fen.value = self._tree.board.fen()

    def _fen_key(self, event: Event) -> None:
        if event.key == "Escape":
            self.draw()
            self._fen.blur()
        elif event.key == "Enter" and self._fen.value != self._tree.board.fen():
            try:
                self._app.go(routes.Analyse(shown=read_fen(self._fen.value)))
            except FenError as problem:
                toast(str(problem), seconds=10)

    def _export(self) -> None:
        open_export(self._app, self._tree.game, self._tree.board)

    def _link(self) -> str:
        page, game = str(window.location.href), self._tree.game
        return pgn_link(page, game) if game.variations or game.comments else fen_link(page, self._tree.board)

    async def _copy(self, what: str, text: str) -> None:
        if not await copy_text(text):
            self._export()  # which offers the text to copy by hand
        else:
            toast(copied_message(what, text))

    async def _save(self, *, as_copy: bool = False) -> None:
        if await self._analysis.is_in_library():
            self._tell_saved(*await self._analysis.save_to_library(as_copy=as_copy))
        else:
            await self._save_with_details("Save to Games")

    async def _save_with_details(self, title: str) -> None:
        if (old := await self._analysis.details()) is None:
            toast("This game was played in Kibitz or fetched from a site, so its details are fixed.")
        elif new := await ask_for_details(title, old, self._app.profile.own_name):
            self._tell_saved(*await self._analysis.save_with(old, new))

    def _tell_saved(self, game: Game, saved: Saved) -> None:
        review = ("Review", lambda: self._app.go(routes.Review(game.id))) if game.plies else None
        toast(_SAVED[saved], action=review)
