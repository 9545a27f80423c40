"""The table of the model's odds, for positions that the games do not reach."""

from collections.abc import Callable, Mapping

import chess

from app.browser.dom import Element, el, fill
from app.ui.kit.continuations import move_rows


class EstimateTable:
    def __init__(
        self, on_choose: Callable[[chess.Move], object], on_point: Callable[[chess.Move | None], None]
    ) -> None:
        self._rows = move_rows(on_choose, on_point)
        titles = (el("th", title, scope="col") for title in ("Move", "Estimate", "How likely"))
        self.element = el(
            "table.continuations", el("thead", el("tr", *titles)), self._rows, aria_label="Estimated moves"
        )

    def show(
        self, board: chess.Board, odds: Mapping[chess.Move, float], name_of: Callable[[chess.Move], str]
    ) -> None:
        self.element.hidden = not odds
        fill(self._rows, *(_row(board, move, share, name_of(move)) for move, share in odds.items()))


def _row(board: chess.Board, move: chess.Move, share: float, name: str) -> Element:
    bar = el("span")
    bar.style.width = f"{share:.1%}"
    return el(
        "tr",
        el("th", el("button", board.san(move), type="button"), scope="row"),
        el("td", f"≈{share:.0%}"),
        el("td", el("div.odds-bar", bar), el("div.row-name", name, title=name)),
        data_move=move.uci(),
    )
