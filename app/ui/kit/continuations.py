"""The table of moves, with their numbers of games and result bars."""

from collections.abc import Callable, Sequence

import chess

from app.browser.dom import Element, Event, data_of, el, find, set_attribute
from app.openings.table import Continuation

# A narrower part of a bar has no room for its figure.
_LABELLED_PERCENT = 12


class ContinuationTable:
    """`on_point` gets the move under the pointer or the focus, or None."""

    def __init__(
        self, on_choose: Callable[[chess.Move], object], on_point: Callable[[chess.Move | None], None]
    ) -> None:
        self._rows = move_rows(on_choose, on_point)
        self._made: list[_Row] = []
        self._total = _Row(el("span"))
        titles = (el("th", title, scope="col") for title in ("Move", "Games", "White / Draw / Black"))
        head = el("thead", el("tr", *titles))
        self.element = el(
            "table.continuations",
            head,
            self._rows,
            el("tfoot", self._total.element),
            aria_label="Continuations",
        )

    def show(
        self, board: chess.Board, entries: Sequence[Continuation], name_of: Callable[[chess.Move], str]
    ) -> None:
        had_focus = self.element.matches(":focus-within")
        self.element.hidden = not entries
        games = sum(entry.games for entry in entries)
        # Rows are used again, since making them anew would take longer than a frame.
        self._made += [_Row(el("button", type="button")) for _ in entries[len(self._made) :]]
        shown = self._rows.childElementCount
        self._rows.append(*(row.element for row in self._made[shown : len(entries)]))
        for row in self._made[len(entries) : shown]:
            row.element.remove()
        for row, entry in zip(self._made, entries, strict=False):
            share = f"{entry.games / games:.0%}" if entry.games * 100 >= games else "<1%"
            row.show(board.san(entry.move), share, [entry], name_of(entry.move))
            set_attribute(row.element, "data-move", entry.move.uci())
        self._total.show("All", "", entries, "")
        if had_focus and entries:
            find(self._rows, "button").focus()


def move_rows(
    on_choose: Callable[[chess.Move], object], on_point: Callable[[chess.Move | None], None]
) -> Element:
    """A table's body, for rows with a `data-move`."""
    return el(
        "tbody",
        on_click=lambda event: on_choose(move) if (move := _move_of(event)) else None,
        on_pointerover=lambda event: on_point(_move_of(event)),
        on_focusin=lambda event: on_point(_move_of(event)),
        on_pointerleave=lambda _: on_point(None),
        on_focusout=lambda _: on_point(None),
    )


def _move_of(event: Event) -> chess.Move | None:
    row = event.target.closest("[data-move]")
    return chess.Move.from_uci(data_of(row, "move")) if row else None


class _Row:
    def __init__(self, title: Element) -> None:
        self._title, self._share, self._games = title, el("span.muted"), el("span")
        self._parts = [el(f"span.{side}") for side in ("white", "draws", "black")]
        self._bar = el("div.result-bar", *self._parts, role="img")
        self._name = el("div.row-name")
        cells = (
            el("th", title, scope="row"),
            el("td", self._share, " ", self._games),
            el("td", self._bar, self._name),
        )
        self.element = el("tr", *cells)

    def show(self, title: str, share: str, entries: Sequence[Continuation], name: str) -> None:
        self._name.textContent = self._name.title = name
        self._title.textContent, self._share.textContent = title, share
        self._games.textContent = f"{sum(entry.games for entry in entries):,}"
        counts = [sum(getattr(entry, side) for entry in entries) for side in ("white", "draws", "black")]
        percents = [100 * count / (sum(counts) or 1) for count in counts]
        for part, percent in zip(self._parts, percents, strict=True):
            part.textContent = f"{percent:.0f}%" if percent >= _LABELLED_PERCENT else ""
            part.style.width = f"{percent:.1f}%"
        label = "White wins {:.0f}%, draws {:.0f}%, Black wins {:.0f}%".format(*percents)
        set_attribute(self._bar, "aria-label", label if any(counts) else "No finished game")
