"""Says on the board why a move was not made, and points at the cause."""

import asyncio

import chess
from chess.pgn import Arrow

from app.board import Board
from app.browser.dom import el, set_attribute, set_text
from app.core.tasks import Scope, Slot
from app.game.illegal import Illegality
from app.ui.kit.notices import announce
from app.wording.rules import illegality_text

_SECONDS = 6
_ROWS = (3, 2, 4, 1, 5, 0, 6)  # the upper of the two that the words cover, from the top


class Refusal:
    def __init__(self, scope: Scope, board: Board) -> None:
        self._board = board
        self._fading = Slot(scope)
        self._position: chess.Board | None = None
        self._words = el("p.refusal", hidden=True)
        board.element.append(self._words)

    def show(self, position: chess.Board, fault: Illegality) -> None:
        text = illegality_text(position, fault)
        set_text(self._words, text)
        announce(text)
        shown = (fault.origin, fault.culprit, fault.attacked, position.king(position.turn))
        ranks = {chess.square_rank(square) for square in shown if square is not None}
        taken = {7 - rank if self._board.bottom else rank for rank in ranks}
        row = next((row for row in _ROWS if not taken & {row, row + 1}), _ROWS[0])
        set_attribute(self._words, "style", f"top: {12.5 * (row + 1)}%")
        self._words.hidden, self._position = False, position
        if fault.culprit is not None:
            head = fault.culprit if fault.attacked is None else fault.attacked
            self._board.show_shapes("refusal", [Arrow(fault.culprit, head, color="red")])
        else:
            self._board.show_shapes("refusal")
        self._fading.start(self._fade())

    def follow(self, position: chess.Board) -> None:
        if self._position is not None and position != self._position:
            self.hide()

    def hide(self) -> None:
        self._fading.clear()
        self._words.hidden, self._position = True, None
        self._board.show_shapes("refusal")

    async def _fade(self) -> None:
        await asyncio.sleep(_SECONDS)
        self.hide()
