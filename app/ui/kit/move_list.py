"""A game's moves: in two columns, or in one row where the panel is short."""

from collections.abc import Callable

from app.browser.dom import Element, Event, data_of, el, set_attribute
from app.game.cursor import Cursor
from app.reasons.figurines import short_move


class MoveList:
    """Ply 1 is the position after the first move. Only what changed is redrawn."""

    def __init__(self, on_choose: Callable[[int], None], notation: str = "letters") -> None:
        self._notation = notation
        self._first_ply = 0
        self._on_choose = on_choose
        self._moves: list[tuple[str, Element]] = []
        self._current: Element | None = None
        self.element = el(
            "div.move-list.main-line", role="group", aria_label="Moves", tabindex=0, on_click=self._clicked
        )

    def show(self, cursor: Cursor) -> None:
        sans, kept = cursor.sans, 0
        reusable = len(self._moves) if cursor.start.ply() == self._first_ply else 0
        self._first_ply = cursor.start.ply()
        while kept < min(len(sans), reusable) and sans[kept] == self._moves[kept][0]:
            kept += 1
        while len(self._moves) > kept:
            _, cell = self._moves.pop()
            row = cell.parentElement
            cell.remove()
            if not row.querySelector("[data-ply]"):
                row.remove()
        for san in sans[kept:]:
            self._append(san)
        self._mark_current(cursor.ply)

    def cell(self, ply: int) -> Element:
        """A move's element, for a feature that adds a symbol to it."""
        return self._moves[ply - 1][1]

    def _append(self, san: str) -> None:
        number, is_black = divmod(self._first_ply + len(self._moves), 2)
        if not is_black or not self._moves:
            gap = el("span", "…") if is_black else None
            self.element.append(el("div.move-row", el("span.move-number", str(number + 1)), gap))
        cell = el(
            "button.move",
            short_move(san, self._notation),
            type="button",
            tabindex=-1,
            data_ply=len(self._moves) + 1,
        )
        self.element.lastElementChild.append(cell)
        self._moves.append((san, cell))

    def _mark_current(self, ply: int) -> None:
        if self._current is not None:
            set_attribute(self._current, "aria-current", None)
        self._current = self.cell(ply) if ply else None
        if self._current is not None:
            set_attribute(self._current, "aria-current", True)
        self.scroll_to_current()

    def scroll_to_current(self) -> None:
        # scrollIntoView would also scroll the page, and push the board off a phone's screen.
        current, box = self._current, self.element
        left, top = (0, 0) if current is None else (current.offsetLeft, current.offsetTop)
        box.scrollTo(left - box.clientWidth / 2, top - box.clientHeight / 2)

    def _clicked(self, event: Event) -> None:
        if cell := event.target.closest("[data-ply]"):
            self._on_choose(int(data_of(cell, "ply")))
