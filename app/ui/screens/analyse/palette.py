"""The spare pieces of the position editor: choose one and tap squares, or drag it onto the board."""

from collections.abc import Callable
from functools import partial

import chess

from app.browser.dom import Element, Event, document, el, set_attribute
from app.drawing.sprite import icon, piece_image
from app.ui.screens.analyse.editor_board import EditorBoard, Tool


class Palette:
    def __init__(self, board: EditorBoard, on_change: Callable[[], None]) -> None:
        self._board = board
        self._on_change = on_change
        self._buttons: list[tuple[Tool, Element]] = []
        self._ghost: Element | None = None
        self.rows = {color: self._row(color) for color in chess.COLORS}

    def draw(self) -> None:
        for tool, button in self._buttons:
            set_attribute(button, "aria-pressed", str(tool == self._board.tool).lower())

    def _row(self, color: chess.Color) -> Element:
        side = chess.COLOR_NAMES[color].capitalize()
        pieces = (chess.Piece(kind, color) for kind in reversed(chess.PIECE_TYPES))
        spares = [
            self._button(piece, f"{side} {chess.piece_name(piece.piece_type)}", piece_image(piece))
            for piece in pieces
        ]
        tool = (
            self._button("move", "Move pieces", icon("pointer"))
            if color
            else self._button("remove", "Remove pieces", icon("trash"))
        )
        return el("div.palette", *spares, tool, role="group", aria_label=f"{side} pieces")

    def _button(self, tool: Tool, label: str, picture: Element) -> Element:
        button = el(
            "button.button.spare" if isinstance(tool, chess.Piece) else "button.button",
            picture,
            type="button",
            aria_label=label,
            title=label,
            on_click=partial(self._choose, tool),
            on_pointerdown=lambda event: (
                event.isTrusted and event.currentTarget.setPointerCapture(event.pointerId)
            ),
            on_pointermove=partial(self._carry, tool),
            on_pointerup=partial(self._drop, tool),
            on_pointercancel=lambda _: self._let_go(),
        )
        self._buttons.append((tool, button))
        return button

    def _choose(self, tool: Tool, event: Event) -> None:
        """Choosing a tool again puts it away. The click that ends a drag chooses nothing."""
        if not event.detail or _is_over_own_button(event):
            self._board.tool = "move" if tool == self._board.tool else tool
            self._on_change()

    def _carry(self, tool: Tool, event: Event) -> None:
        if not isinstance(tool, chess.Piece) or not event.currentTarget.hasPointerCapture(event.pointerId):
            return
        if self._ghost is None:
            size = self._board.element.offsetWidth / 8
            self._ghost = el("div.spare-piece", piece_image(tool), style=f"width: {size}px")
            self._board.element.append(self._ghost)
        self._ghost.style.left, self._ghost.style.top = f"{event.clientX}px", f"{event.clientY}px"

    def _drop(self, tool: Tool, event: Event) -> None:
        self._let_go()
        target = document.elementFromPoint(event.clientX, event.clientY)
        if isinstance(tool, chess.Piece) and target and (square := target.getAttribute("data-square")):
            self._board.setup.put(chess.parse_square(square), tool)
            self._on_change()

    def _let_go(self) -> None:
        if self._ghost is not None:
            self._ghost.remove()
            self._ghost = None


def _is_over_own_button(event: Event) -> bool:
    return bool(event.currentTarget.contains(document.elementFromPoint(event.clientX, event.clientY)))
