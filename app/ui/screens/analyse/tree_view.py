"""A move tree: the main line in two columns, with comments and variations between the rows."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from chess.pgn import ChildNode, GameNode

from app.browser.dom import Element, Event, el, set_attribute
from app.game.score_sheet import Row, Variation, WrittenMove, sheet_in_view, written
from app.game.tree import MoveTree
from app.ui.screens.analyse.marks import with_mark


class TreeView:
    def __init__(self, on_choose: Callable[[GameNode], None], on_menu: Callable[[Event], None]) -> None:
        """`on_menu` follows `on_choose` when a move is right-clicked."""
        self._on_choose = on_choose
        self._on_menu = on_menu
        self._sheet: list[Row | str | Variation] = []
        self._blocks: list[Element] = []  # one for each part of the sheet
        self._cells: dict[GameNode, Element] = {}
        self._current: Element | None = None
        self.element = el(
            "div.move-list.move-tree",
            role="group",
            aria_label="Moves",
            tabindex=0,
            on_click=self._choose,
            on_contextmenu=self._open_menu,
        )

    def show(self, tree: MoveTree) -> None:
        """Redraw only the stretch between the first change and the last."""
        old, new = self._sheet, sheet_in_view(tree)
        head = _common_length(old, new)
        tail = _common_length(old[head:][::-1], new[head:][::-1])
        for part, element in zip(old[head : len(old) - tail], self._blocks[head:], strict=False):
            element.remove()
            for move in _moves_of(part):
                self._cells.pop(move.node, None)
        added = [self._block(part) for part in new[head : len(new) - tail]]
        (self._blocks[-tail].before if tail else self.element.append)(*added)
        self._blocks[head : len(old) - tail] = added
        self._sheet = new

    def name(self, node: GameNode) -> str:
        """Such as "3… Nf6"."""
        if not isinstance(node, ChildNode):
            return "Starting position"
        move = written(node, 0, node.ply())
        return f"{move.prefix} {move.text}"

    def mark(self, node: GameNode) -> None:
        if self._current is not None:
            set_attribute(self._current, "aria-current", None)
        self._current = self._cells.get(node)
        if self._current is not None:
            set_attribute(self._current, "aria-current", True)
        self.scroll_to_current()

    def scroll_to_current(self) -> None:
        """Only if it is near an edge, so that a move does not slide away from under the pointer."""
        top = 0 if self._current is None else self._current.offsetTop
        height = self.element.clientHeight
        if not 0 <= top - self.element.scrollTop <= height - 48:
            self.element.scrollTop = top - height / 3  # its comment follows it

    def _block(self, part: Row | str | Variation) -> Element:
        if isinstance(part, str):
            return el("p.tree-comment", part)
        if isinstance(part, Variation):
            return self._variation(part)
        white = self._move(part.white) if part.white else el("span", "…")
        black = self._move(part.black) if part.black else None
        return el("div.move-row", el("span.move-number", str(part.number)), white, black)

    def _variation(self, variation: Variation) -> Element:
        children, follows_a_move = [], False
        for part in variation.parts:
            if isinstance(part, WrittenMove):
                children.append(
                    self._move(part, numbered=not follows_a_move or (part.color and not variation.is_folded))
                )
            else:
                children.append(
                    el("span.tree-comment", part) if isinstance(part, str) else self._variation(part)
                )
            follows_a_move = isinstance(part, WrittenMove)
        return el("div.variation", *children, data_folded=variation.is_folded)

    def _move(self, move: WrittenMove, *, numbered: bool = False) -> Element:
        number = el("small", move.prefix) if numbered else None
        cell = el(
            "button.move",
            number,
            *with_mark(move.node, move.text),
            type="button",
            tabindex=-1,
            data_ply=move.ply,
        )
        self._cells[move.node] = cell
        return cell

    def _choose(self, event: Event) -> bool:
        target = event.target.closest("[data-ply]")
        if target:
            self._on_choose(next(node for node, cell in self._cells.items() if cell == target))
        return bool(target)

    def _open_menu(self, event: Event) -> None:
        if self._choose(event):
            event.preventDefault()
            self._on_menu(event)


def _moves_of(part: Row | WrittenMove | str | Variation | None) -> Iterator[WrittenMove]:
    if isinstance(part, WrittenMove):
        yield part
    elif isinstance(part, Row | Variation):
        for inner in (part.white, part.black) if isinstance(part, Row) else part.parts:
            yield from _moves_of(inner)


def _common_length(first: Sequence[object], second: Sequence[object]) -> int:
    return sum(1 for _ in takewhile(bool, map(operator.eq, first, second)))
