"""The Insights panel: a position's findings in plain words. Pointing at one draws it on the board."""

from collections.abc import Callable

import chess
from chess.pgn import Arrow

from app.board import Board
from app.browser.dom import Element, Event, data_of, el, fill, set_attribute
from app.wording.findings import LATER, NOW, Finding, by_priority, describe_position


class Insights:
    """Place `element`, and call `show` with each position. Nothing is computed while it is closed."""

    def __init__(self, board: Board, on_drawn: Callable[[bool], object] = lambda _: None) -> None:
        """`on_drawn` is told whether a finding is on the board, so that other arrows can make way."""
        self._board = board
        self._on_drawn = on_drawn
        self._position: chess.Board | None = None
        self._findings: list[Finding] = []
        self._kept: int | None = None  # chosen by a click or a tap, which leaves no pointer behind
        self.element = el(
            "section.insights",
            aria_label="Insights",
            on_pointerover=self._point,
            on_focusin=self._point,
            on_pointerleave=lambda _: self._draw(self._kept),
            on_focusout=lambda _: self._draw(self._kept),
            on_click=self._keep,
        )

    def show(self, position: chess.Board | None) -> None:
        """None closes the panel."""
        self.element.hidden = position is None
        if position == self._position:
            return
        self._position = position and position.copy(stack=False)
        groups = by_priority(describe_position(position) if position else [])
        self._findings, self._kept = [], None
        self._draw(None)
        parts = []
        for heading, findings in groups.items():
            rows = [_row(index, finding) for index, finding in enumerate(findings, len(self._findings))]
            self._findings += findings
            if heading == LATER and NOW in groups:  # a weak pawn can wait while a piece hangs
                parts.append(el("details", el("summary", f"{heading} ({len(rows)})"), *rows))
            else:
                parts.append(el("div", el("h2", heading), *rows, data_urgent=heading == NOW))
        fill(self.element, *(parts or [el("p.muted", _nothing_found(position))]))
        self.element.scrollTop = 0

    def _point(self, event: Event) -> None:
        index = _index(event)
        self._draw(self._kept if index is None else index)

    def _keep(self, event: Event) -> None:
        index = _index(event)
        self._kept = None if index == self._kept else index
        for number, row in enumerate(self.element.querySelectorAll(".finding")):
            set_attribute(row, "aria-pressed", str(number == self._kept).lower())
        self._draw(self._kept)

    def _draw(self, index: int | None) -> None:
        shapes = [] if index is None else _shapes(self._findings[index], self._board.bottom)
        self._board.show_shapes("insights", shapes)
        self._on_drawn(bool(shapes))


def _nothing_found(position: chess.Board | None) -> str:
    if position and position.is_checkmate():
        return "Checkmate."
    return "Nothing stands out here. Threats, weak pawns and open files are listed as they arise."


def _index(event: Event) -> int | None:
    row = event.target.closest(".finding")
    return int(data_of(row, "index")) if row else None


def _row(index: int, finding: Finding) -> Element:
    side = f"Good for {finding.favours.capitalize()}"
    return el(
        "button.finding",
        el("span.side-dot", role="img", aria_label=f"{side}:", title=side, data_color=finding.favours),
        el("span", el("b", f"{finding.title}."), f" {finding.text}"),
        type="button",
        aria_pressed="false",
        data_index=index,
    )


def _shapes(finding: Finding, viewer: chess.Color) -> list[Arrow]:
    color = "green" if finding.favours == chess.COLOR_NAMES[viewer] else "red"
    pairs = [*((square, square) for square in finding.squares), *finding.arrows]
    return [Arrow(chess.parse_square(tail), chess.parse_square(head), color=color) for tail, head in pairs]
