"""Draws an `Explorer`: the choice of games, and the moves that they went on with."""

from functools import partial

import chess
from chess.pgn import Arrow

from app.board import Board
from app.browser.dom import el, set_progress, set_text
from app.controllers.learn.explorer import Explorer, Source
from app.core.tasks import Scope
from app.ui.kit.continuations import ContinuationTable
from app.ui.kit.controls import choices
from app.ui.kit.estimates import EstimateTable

_SOURCES: dict[str, str] = {Source.MASTERS: "Masters", Source.AMATEURS: "Amateurs", Source.OWN: "Your games"}
_SIDES = {"both": "All", "white": "As White", "black": "As Black"}
_COLORS = {"white": chess.WHITE, "black": chess.BLACK}
_NONE_OF_YOURS = "None of your games went on from this position. Play some, or import them under Games."


class ExplorerView:
    def __init__(self, scope: Scope, explorer: Explorer, board: Board) -> None:
        self._explorer = explorer
        self._board = board
        self._table = ContinuationTable(explorer.board.play, self._point)
        self._estimates = EstimateTable(explorer.board.play, self._point)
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
        self.element = el(
            "section.explorer",
            sources,
            self._sides,
            self._progress,
            self._note,
            self._scroller,
            aria_label="Explorer",
        )
        scope.watch(explorer.board.changed, self._draw)
        scope.watch(explorer.progressed, self._draw_progress)
        scope.on_close(partial(self._point, None))
        self._draw()

    def _draw(self) -> None:
        explorer, position = self._explorer, self._explorer.board.position
        self._scroller.scrollTop = 0
        self._point(None)
        self._sides.hidden = explorer.source is not Source.OWN
        opening, entries = explorer.opening, explorer.continuations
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
        self._board.show_shapes("explorer", arrows)
