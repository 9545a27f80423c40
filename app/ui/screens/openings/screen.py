"""Puts the Openings screen together."""

from app.browser.address import replace_address
from app.browser.dom import Element, el, set_text
from app.controllers.explorer import ExplorerController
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


class OpeningsScreen(Screen[routes.Openings]):
    async def build(self) -> Element:
        app = self.app
        if refused := self.route.refused:
            app.say(f"The line in this link stops early: “{refused[:12]}” is not a legal move there.")
        self._explorer = explorer = ExplorerController(app, self.scope, self.route.line)
        self._panel = panel = BoardPanel(self, explorer.board)
        self._name = el("p.status", id="status", role="status")
        self._finder = NameFinder(self._open)
        self.keys["/"] = self._finder.box.focus
        self.scope.watch(explorer.board.changed, self._draw)
        self.scope.watch(explorer.board.changed, self._keep_address)
        self._draw()
        keep = button("Add to repertoire", self._keep, icon="plus", style="tool")
        analyse = button("Analyse", self._analyse, icon="analyse", style="tool")
        return panel.lay_out(
            el("header.panel-head.explorer-head", self._name),
            ExplorerView(self.scope, explorer, panel.board).element,
            el("div.explorer-line", panel.moves.element),
            dock(panel.stepper, keep, analyse, menu_button(self._menu), spare=(keep,)),
            top=el("div.explorer-search", self._finder.box, self._finder.results),
            kind="openings",
        )

    def _menu(self) -> Items:
        position = self._explorer.board.position
        return (
            Item("Add to repertoire", self._keep, "plus"),
            Item(
                "Play from here",
                lambda: self.app.go(routes.Play(start=position)),
                "computer",
                not position.is_game_over(),
            ),
        )

    def _keep(self) -> object:
        return add_to_repertoire(self.app, self._explorer.board.position)

    def _analyse(self) -> None:
        self.app.go(routes.Analyse(shown=self._explorer.board.position))

    def _open(self, opening: Opening) -> None:
        self._explorer.follow(opening.moves)
        self._panel.board.focus()

    def _keep_address(self) -> None:
        replace_address(routes.Openings(tuple(self._explorer.board.position.move_stack)).address)

    def _draw(self) -> None:
        explorer = self._explorer
        self._finder.use(explorer.names)
        unnamed = "Openings" if explorer.board.position.move_stack else "Starting position"
        set_text(self._name, str(explorer.opening or unnamed))
