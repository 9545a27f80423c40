"""Puts the Openings screen together."""

from functools import partial

import chess

from app.browser.address import replace_address
from app.browser.dom import Element, el, set_text
from app.controllers.learn.explorer import ExplorerController
from app.controllers.learn.repertoire import RepertoireController
from app.openings.names import Opening
from app.ui import routes
from app.ui.dialogs.handing_on import add_to_repertoire
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.controls import button
from app.ui.kit.explorer import ExplorerView
from app.ui.kit.menu import Item, Items, menu_button
from app.ui.kit.stage import dock
from app.ui.screen import Screen
from app.ui.screens.openings.name_finder import NameFinder
from app.ui.screens.openings.repertoire import RepertoireView


class OpeningsScreen(Screen[routes.Openings | routes.Repertoire]):
    """The explorer and the repertoire are two views of one line."""

    async def build(self) -> Element:
        app, route = self.app, self.route
        if isinstance(route, routes.Openings) and route.refused:
            app.say(f"The line in this link stops early: “{route.refused[:12]}” is not a legal move there.")
        self._side = route.side if isinstance(route, routes.Repertoire) else None
        self._explorer = explorer = ExplorerController(
            app, self.scope, route.line, self._side is not chess.BLACK
        )
        self._panel = panel = BoardPanel(self, explorer.board)
        self._finder, self._tabs = NameFinder(self._open), (el("a", "Explorer"), el("a", "Repertoire"))
        self._tabs[self._side is not None].setAttribute("aria-current", "page")
        self._name = (
            el("p.status", id="status", role="status") if self._side is None else el("p.opening-label")
        )
        self.keys["/"] = self._finder.box.focus
        self.scope.watch(explorer.board.changed, self._draw)
        self.scope.watch(explorer.board.changed, self._keep_address)
        self._draw()
        if self._side is None:
            head = el("header.panel-head.explorer-head", self._name)
            parts = head, ExplorerView(self.scope, explorer, panel.board).element
            tool = button("Add to repertoire", self._keep, icon="plus", style="tool")
            items: Items = (Item("Add to repertoire", self._keep, "plus"),)
        else:
            view = RepertoireView(
                self, RepertoireController(app, self.scope, self._side, explorer), panel.board
            )
            parts, tool, items = view.parts, view.fill_up, view.items()
        analyse = button("Analyse", self._analyse, icon="analyse", style="tool")
        return panel.lay_out(
            None if self._side is None else self._name,
            *parts,
            el("div.explorer-line", panel.moves.element),
            dock(
                panel.stepper, tool, analyse, menu_button(lambda: (*items, self._play_item())), spare=(tool,)
            ),
            top=el(
                "div.openings-strip",
                el("nav.tabs", *self._tabs, aria_label="View"),
                el("div.explorer-search", self._finder.box, self._finder.results),
            ),
            kind="openings",
        )

    def _play_item(self) -> Item:
        position = self._explorer.board.position
        play = partial(self.app.go, routes.Play(start=position))
        return Item("Play from here", play, "computer", not position.is_game_over())

    def _views(self) -> tuple[routes.Route, routes.Route]:
        side = self._explorer.board.bottom if self._side is None else self._side
        return routes.Openings(self._explorer.line), routes.Repertoire(side, self._explorer.line)

    def _keep(self) -> object:
        return add_to_repertoire(self.app, self._explorer.board.position)

    def _analyse(self) -> None:
        self.app.go(routes.Analyse(shown=self._explorer.board.position))

    def _open(self, opening: Opening) -> None:
        self._explorer.follow(opening.moves)
        self._panel.board.focus()

    def _keep_address(self) -> None:
        replace_address(self._views()[self._side is not None].address)

    def _draw(self) -> None:
        explorer = self._explorer
        self._finder.use(explorer.names)
        for tab, route in zip(self._tabs, self._views(), strict=True):
            tab.setAttribute("href", route.link)
        unnamed = "Openings" if explorer.board.position.move_stack else "Starting position"
        set_text(self._name, str(explorer.opening or unnamed))
