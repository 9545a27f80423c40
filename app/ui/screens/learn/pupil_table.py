"""How each pupil did in each exercise of one course."""

from collections.abc import Sequence
from datetime import date
from functools import partial

import chess

from app.browser.dom import Element, el
from app.core.positions import numbered_san
from app.learn.pupils import Pupils, Table
from app.learn.reports import Answer, Report
from app.train.exercise import Outcome
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.printing import preview
from app.ui.kit.controls import button, icon_button
from app.ui.kit.notices import UNDO_SECONDS, toast

_WORDS = {Outcome.SOLVED: "Solved", Outcome.HINTED: "Hinted", Outcome.FAILED: "Failed", None: "Not tried"}
_COLUMNS_ON_PAPER = 7


class PupilTable:
    def __init__(self, app: App, pupils: Pupils, table: Table) -> None:
        self._app, self._pupils, self._table = app, pupils, table
        grid = self._grid(list(table.exercises), is_on_paper=False)
        tools = (
            button("Print", partial(preview, self._sheet), icon="print"),
            button(
                "Delete",
                partial(self._remove, table.reports, f"the results of “{table.course}”"),
                icon="trash",
            ),
        )
        self.element = el(
            "section.card",
            el("h3", table.course),
            el("div.pupils", grid, tabindex=0, role="group", aria_label=f"Results of {table.course}"),
            el("div.row", *tools),
        )

    def _sheet(self) -> Element:
        keys = list(self._table.exercises)
        grids = (
            self._grid(keys[start : start + _COLUMNS_ON_PAPER], is_on_paper=True)
            for start in range(0, len(keys), _COLUMNS_ON_PAPER)
        )
        return el("article.sheet", el("header", el("h2", self._table.course), el("p", "Results")), *grids)

    def _grid(self, keys: Sequence[str], *, is_on_paper: bool) -> Element:
        titles = self._table.exercises
        numbers = {key: number for number, key in enumerate(titles, 1)}
        heads = (el("th", f"{numbers[key]}. {titles[key]}", scope="col") for key in keys)
        rows = (self._row(report, keys, is_on_paper=is_on_paper) for report in self._table.reports)
        last = None if is_on_paper else el("td")
        return el(
            "table", el("thead", el("tr", el("th", "Pupil", scope="col"), *heads, last)), el("tbody", *rows)
        )

    def _row(self, report: Report, keys: Sequence[str], *, is_on_paper: bool) -> Element:
        solved = sum(answer.outcome is Outcome.SOLVED for _, answer in report.answers.values())
        day = date.fromtimestamp(report.sent)
        about = el("small", f"{solved} of {len(report.answers)} · {day.day} {day:%b}")
        cells = (
            self._cell(report.answers.get(key, ("", Answer()))[1], is_on_paper=is_on_paper) for key in keys
        )
        remove = partial(self._remove, [report], f"the result of {report.pupil}")
        last = None if is_on_paper else el("td", icon_button(f"Remove {report.pupil}", remove, "trash"))
        return el("tr", el("th", el("bdi", report.pupil), about, scope="row"), *cells, last)

    def _cell(self, answer: Answer, *, is_on_paper: bool) -> Element:
        tries = el("small", f"on try {answer.tries}") if answer.tries > 1 else None
        moves = (self._move(board, is_on_paper=is_on_paper) for board in answer.wrong_boards())
        outcome = answer.outcome.value if answer.outcome else None
        return el("td", el("b", _WORDS[answer.outcome]), tries, *moves, data_outcome=outcome)

    def _move(self, board: chess.Board, *, is_on_paper: bool) -> Element:
        san = numbered_san(board.root(), board.peek())
        if is_on_paper or not board.root().is_valid():
            return el("small", san)
        return button(san, lambda: self._app.go(routes.Analyse(shown=board)), style="soft")

    def _remove(self, reports: Sequence[Report], what: str) -> None:
        toast(f"Deleted {what}.", action=("Undo", self._pupils.remove(reports)), seconds=UNDO_SECONDS)
