"""The table of moves, with their numbers of games and result bars."""

from collections.abc import Callable, Sequence

import chess

from app.browser.dom import Element, Event, el, fill
from app.openings.names import OpeningNames
from app.openings.table import Continuation

# A narrower part of a bar has no room for its figure.
_LABELLED_PERCENT = 12


class ContinuationTable:
    """`on_point` gets the move under the pointer or the focus, or None."""

    def __init__(
        self, on_choose: Callable[[chess.Move], None], on_point: Callable[[chess.Move | None], None]
    ) -> None:
        self._on_choose = on_choose
        self._rows = el(
            "tbody",
            on_click=self._clicked,
            on_pointerover=lambda event: on_point(_move_of(event)),
            on_focusin=lambda event: on_point(_move_of(event)),
            on_pointerleave=lambda _: on_point(None),
            on_focusout=lambda _: on_point(None),
        )
        self._total = el("tfoot")
        titles = (el("th", title, scope="col") for title in ("Move", "Games", "White / Draw / Black"))
        head = el("thead", el("tr", *titles))
        self.element = el("table.continuations", head, self._rows, self._total, aria_label="Continuations")

    def show(self, board: chess.Board, entries: Sequence[Continuation], names: OpeningNames) -> None:
        had_focus = self.element.matches(":focus-within")
        self.element.hidden = not entries
        games = sum(entry.games for entry in entries)
        fill(self._rows, *(_row(board, entry, games, names) for entry in entries))
        bar = _bar(*(sum(getattr(entry, side) for entry in entries) for side in ("white", "draws", "black")))
        fill(self._total, el("tr", el("th", "All", scope="row"), el("td", f"{games:,}"), el("td", bar)))
        if had_focus and entries:
            self._rows.querySelector("button").focus()

    def _clicked(self, event: Event) -> None:
        if move := _move_of(event):
            self._on_choose(move)


def _move_of(event: Event) -> chess.Move | None:
    row = event.target.closest("[data-move]")
    return chess.Move.from_uci(row.dataset.move) if row else None


def _row(board: chess.Board, entry: Continuation, games: int, names: OpeningNames) -> Element:
    after = board.copy(stack=False)
    san = after.san_and_push(entry.move)
    opening = names.at(after)
    share = f"{entry.games / games:.0%}" if entry.games * 100 >= games else "<1%"
    return el(
        "tr",
        el("th", el("button", san, type="button"), scope="row"),
        el("td", el("span.muted", share), f" {entry.games:,}"),
        el("td", _bar(entry.white, entry.draws, entry.black)),
        data_move=entry.move.uci(),
        title=opening and str(opening),
    )


def _bar(white: int, draws: int, black: int) -> Element:
    finished = white + draws + black
    if not finished:
        return el("span.muted", "Not finished")
    shares = {
        "white": 100 * white / finished,
        "draws": 100 * draws / finished,
        "black": 100 * black / finished,
    }
    parts = (
        el(
            f"span.{side}",
            f"{share:.0f}%" if share >= _LABELLED_PERCENT else None,
            style=f"width:{share:.1f}%",
        )
        for side, share in shares.items()
    )
    label = "White wins {white:.0f}%, draws {draws:.0f}%, Black wins {black:.0f}%".format_map(shares)
    return el("div.result-bar", *parts, role="img", aria_label=label)
