"""The choice of a piece to promote to, laid over the pawn's file."""

from collections.abc import Callable
from functools import partial

import chess

from app.browser.dom import Element, Event, el, release
from app.drawing.geometry import BOARD, Geometry
from app.drawing.sprite import piece_image

_CHOICES = (chess.QUEEN, chess.KNIGHT, chess.ROOK, chess.BISHOP)


class PromotionChoice:
    """Calls `on_done` with the piece type, or with None if cancelled. Its owner then closes it."""

    def __init__(
        self,
        board: Element,
        geometry: Geometry,
        square: chess.Square,
        color: chess.Color,
        on_done: Callable[[chess.PieceType | None], None],
    ) -> None:
        self._on_done = on_done
        # The tap that opens this ends in a click on whatever then lies under the finger.
        # So a pointer's click counts only if it began in here.
        self._pressed_inside = False
        buttons = [
            el(
                "button",
                piece_image(chess.Piece(kind, color)),
                aria_label=chess.piece_name(kind).capitalize(),
                on_click=partial(self._clicked, kind),
            )
            for kind in _CHOICES
        ]
        x, y = geometry.corner(square)
        box = board.getBoundingClientRect()
        place = f"--left:{box.left}px;--top:{box.top}px;--size:{box.width}px;--file:{x / BOARD}"
        self._dialog = el(
            "dialog.promotion",
            el("div.promotion-shade"),
            el("div.promotion-pieces" + (".upward" if y else ""), *buttons),
            aria_label="Promote to",
            style=place,
            on_pointerdown=self._pressed,
            on_click=partial(self._clicked, None),
            on_cancel=lambda _: on_done(None),
        )
        board.append(self._dialog)
        self._dialog.showModal()

    def _pressed(self, _: Event) -> None:
        self._pressed_inside = True

    def _clicked(self, kind: chess.PieceType | None, event: Event) -> None:
        by_keyboard = event.detail == 0
        if self._pressed_inside or by_keyboard:
            self._on_done(kind)

    def close(self) -> None:
        release(self._dialog)
        self._dialog.close()
        self._dialog.remove()
