"""The repertoire as a whole: what is due, how much it covers, its gaps and its doubtful moves."""

from collections.abc import Sequence

import chess

from app.browser.dom import Element, el, fill, release
from app.controllers.learn.rehearsal import parts_of
from app.controllers.learn.repertoire import HORIZONS, RepertoireController
from app.core.tasks import Scope
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button, field, select
from app.ui.kit.dialogs import FormDialog
from app.ui.kit.words import counted
from app.wording.repertoire import coverage_text, how_often

_MOST_LISTED = 4
_DEPTHS = (3, 5, 8, 12, 16)


class Overview:
    def __init__(self, app: App, scope: Scope, repertoire: RepertoireController) -> None:
        self._app = app
        self._repertoire = repertoire
        self._choose = button("Train a part", self._train_a_part, style="quiet")
        self._standing, self._coverage = el("div.repertoire-standing"), el("div.repertoire-lists")
        depths = {str(moves): f"to move {moves}" for moves in HORIZONS}
        horizon = select(depths, str(repertoire.horizon), lambda moves: repertoire.set_horizon(int(moves)))
        horizon.setAttribute("aria-label", "How deep to count")
        self._heading = el("div.repertoire-standing", el("h2", "Coverage"), horizon)
        self.element = el("div.repertoire-overview", self._standing, self._heading, self._coverage)
        scope.watch(repertoire.changed, self._draw)
        self._draw()

    def _draw(self) -> None:
        repertoire, book = self._repertoire, self._repertoire.book
        self._heading.hidden = self._coverage.hidden = not book.questions
        if not book.questions:
            advice = (
                "Play a line on the board and add it, or press “From my games” to start from what you play."
            )
            fill(self._standing, el("p", advice))
            return
        due, new = repertoire.due_and_new()
        sizes = (
            el("strong", counted(len(book.arrivals) - 1, "position")),
            el("p.muted", f"{due} due, {new} new"),
        )
        style = "primary" if due or new else "plain"
        train = el(f"a.button.{style}", "Train", href=routes.Rehearse(repertoire.side).link)
        fill(self._standing, el("div", *sizes), el("div.row", self._choose, train))
        release(self._coverage)
        fill(self._coverage, *self._covered(), *self._doubts())

    async def _train_a_part(self) -> None:
        names = await parts_of(self._app, self._repertoire.book)
        part = select({"": "Everything", **{name: name for name in names}}, "")
        depth = select({"0": "To the end", **{str(moves): f"To move {moves}" for moves in _DEPTHS}}, "0")
        dialog = FormDialog("Train a part", "Train", field("Opening or chapter", part), field("Depth", depth))
        if await dialog.answer():
            self._app.go(routes.Rehearse(self._repertoire.side, int(depth.value), str(part.value)))

    def _covered(self) -> list[Element]:
        repertoire, coverage = self._repertoire, self._repertoire.coverage
        if coverage is None:
            return [el("p.muted", repertoire.problem or "Counting…")]
        gaps = [self._line(gap.line, gap.line, how_often(gap.share)) for gap in coverage.gaps[:_MOST_LISTED]]
        return [
            el("progress", value=coverage.share, max=1, aria_label="Coverage"),
            el("p", coverage_text(coverage.share, repertoire.horizon)),
            *([el("h3", "Likeliest gaps"), *gaps] if gaps else []),
        ]

    def _doubts(self) -> list[Element]:
        book, rows = self._repertoire.book, []
        for key, uci in (doubts := book.doubts())[:_MOST_LISTED]:
            line = book.line_to(key)
            rows.append(self._line([*line, chess.Move.from_uci(uci)], line, "Fix"))
        return [el("h3", f"{counted(len(doubts), 'move')} that the engine dislikes"), *rows] if rows else []

    def _line(self, written: Sequence[chess.Move], shown: Sequence[chess.Move], figure: str) -> Element:
        return el(
            "button.repertoire-line",
            el("span", chess.Board().variation_san(written) or "The first move"),
            el("span.muted", figure),
            type="button",
            on_click=lambda _: self._repertoire.explorer.follow(shown),
        )
