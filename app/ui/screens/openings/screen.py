"""Puts the Openings screen together."""

from functools import partial

import chess
from chess.pgn import Arrow

from app.browser.address import replace_address
from app.browser.dom import Element, el, set_progress, set_text
from app.controllers.explorer import ExplorerController, Source
from app.openings.names import Opening
from app.ui import routes
from app.ui.dialogs.handing_on import add_to_repertoire
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.controls import button, choices
from app.ui.screen import Screen
from app.ui.screens.openings.continuations import ContinuationTable
from app.ui.screens.openings.estimates import EstimateTable
from app.ui.screens.openings.name_finder import NameFinder

_SOURCES: dict[str, str] = {Source.MASTERS: "Masters", Source.AMATEURS: "Amateurs", Source.OWN: "Your games"}
_SIDES = {"both": "All", "white": "As White", "black": "As Black"}
_COLORS = {"white": chess.WHITE, "black": chess.BLACK}
_NONE_OF_YOURS = "None of your games went on from this position. Play some, or import them under Games."


class OpeningsScreen(Screen[routes.Openings]):
    async def build(self) -> Element:
        app = self.app
        if refused := self.route.refused:
            app.say(f"The line in this link stops early: “{refused[:12]}” is not a legal move there.")
        self._explorer = explorer = ExplorerController(app, self.scope, self.route.line)
        self._panel = panel = BoardPanel(self, explorer.board)
        self._name = el("p.status", id="status", role="status")
        self._finder = NameFinder(self._open)
        self._table = ContinuationTable(explorer.play, self._point)
        self._estimates = EstimateTable(explorer.play, self._point)
        self._note = el("p.muted.explorer-note")
        self._message = el("p.muted")
        self._scroller = el("div.explorer-table", self._table.element, self._estimates.element, self._message)
        self._progress = el("progress", aria_label="Reading your games")
        self._sides = choices(
            "Your side", _SIDES, "both", lambda side: explorer.choose_side(_COLORS.get(side))
        )
        sources = choices(
            "Games", _SOURCES, explorer.source, lambda name: explorer.choose_source(Source(name))
        )
        self._play_on = button(
            "Play from here",
            lambda: app.go(routes.Play(start=explorer.board.position)),
            icon="computer",
            style="tool",
        )
        analyse = button(
            "Analyse",
            lambda: app.go(routes.Analyse(shown=explorer.board.position)),
            icon="analyse",
            style="tool",
        )
        keep = button(
            "Add to repertoire",
            lambda: add_to_repertoire(app, explorer.board.position),
            icon="plus",
            style="tool",
        )
        self.keys["/"] = self._finder.box.focus
        self.scope.watch(explorer.board.changed, self._draw)
        self.scope.watch(explorer.board.changed, self._keep_address)
        self.scope.watch(explorer.progressed, self._draw_progress)
        self._draw()
        return panel.lay_out(
            el("header.panel-head.explorer-head", self._name),
            el("div.explorer-search", self._finder.box),
            self._finder.results,
            el("div.explorer", sources, self._sides, self._progress, self._note, self._scroller),
            el("div.explorer-line", panel.moves.element),
            panel.stepper,
            el("div.toolbar", self._play_on, analyse, keep),
        )

    def _open(self, opening: Opening) -> None:
        self._explorer.follow(opening.moves)
        self._panel.board.focus()

    def _keep_address(self) -> None:
        replace_address(routes.Openings(tuple(self._explorer.board.position.move_stack)).address)

    def _draw(self) -> None:
        explorer, position = self._explorer, self._explorer.board.position
        self._scroller.scrollTop = 0
        self._point(None)
        self._play_on.disabled = position.is_game_over()
        self._sides.hidden = explorer.source is not Source.OWN
        self._finder.use(explorer.names)
        opening, entries = explorer.opening, explorer.continuations
        set_text(self._name, str(opening or ("Openings" if position.move_stack else "Starting position")))
        name_of = partial(explorer.name_after, opening=opening)
        self._table.show(position, entries, name_of)
        self._estimates.show(position, explorer.odds, name_of)
        set_text(self._note, self._origin() if entries or explorer.odds else "")
        set_text(self._message, "" if entries or explorer.odds else self._why_empty())
        self._draw_progress()

    def _origin(self) -> str:
        explorer = self._explorer
        if explorer.odds:
            return f"Too few games got here. These are a model’s odds for a player rated {explorer.rating}."
        is_own_choice = explorer.shown_source is explorer.source
        return "" if is_own_choice else "Too few master games got here, so these are amateurs’."

    def _why_empty(self) -> str:
        explorer = self._explorer
        if explorer.names is None:
            return explorer.problem or "Loading the openings…"
        if explorer.source is Source.OWN:
            return _NONE_OF_YOURS if explorer.share_read is None else ""
        if not explorer.board.position.legal_moves:
            return "The game is over here."
        return explorer.problem or "Too few games got here. Estimating…"

    def _draw_progress(self) -> None:
        self._progress.hidden = self._explorer.share_read is None
        set_progress(self._progress, self._explorer.share_read or 0)

    def _point(self, move: chess.Move | None) -> None:
        arrows = [Arrow(move.from_square, move.to_square, color="blue")] if move else []
        self._panel.board.show_shapes("explorer", arrows)
