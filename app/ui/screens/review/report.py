"""The game as a whole: accuracy, the summary, the key moments and the count of each grade."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

import chess

from app.browser.dom import Element, el
from app.controllers.games.review import ReviewController
from app.core.positions import side_name
from app.reasons.voice import Voice
from app.review import Grade, Phase, Review, ReviewedMove
from app.ui.kit.dialogs import Dialog
from app.ui.screens.review.symbols import grade_symbol
from app.wording.summary import lesson, summarize

_Row = tuple[Sequence[Element | str], Sequence[str]]  # its heading and its cells


def accuracy_table(review: Review) -> Element:
    def figures(color: chess.Color) -> list[str]:
        found = (review.accuracy(color, phase) for phase in (None, *Phase))
        return ["–" if accuracy is None else f"{accuracy:.0f}%" for accuracy in found]

    rows: list[_Row] = [([_side_dot(color), side_name(color)], figures(color)) for color in chess.COLORS]
    return _table("accuracy", "Accuracy", ["", "Accuracy", *(phase.title() for phase in Phase)], rows)


def overview(controller: ReviewController) -> list[Element]:
    review, result, voice = controller.review, controller.game.result, Voice(notation=controller.notation)

    def link(move: ReviewedMove) -> Element:
        choose = partial(controller.try_moment, move)
        return el(
            "button.moment",
            voice.short(move.label),
            grade_symbol(move.grade),
            type="button",
            on_click=lambda _: choose(),
        )

    if not review.is_complete:
        return [
            el("p.muted", "You can step through the moves already. The summary comes when the review ends.")
        ]
    score, reason = (result.score, result.reason) if result else ("*", None)
    story, advice = (
        tell(review, score, reason, controller.reader, voice.notation) for tell in (summarize, lesson)
    )
    parts = [el("p.summary", f"{story} ", el("strong", advice))]
    if moments := controller.moments:
        parts.append(el("div.moments", *map(link, moments), role="group", aria_label="Key moments"))
    return parts


def grade_counts(review: Review) -> Element:
    counts = Counter((move.color, move.grade) for move in review.moves())
    rows: list[_Row] = [
        ([grade_symbol(grade), f" {grade.title()}"], [str(counts[color, grade]) for color in chess.COLORS])
        for grade in Grade
    ]
    return _table("grade-counts", "Moves by grade", ["", "White", "Black"], rows)


def show_report(review: Review) -> None:
    credit = el("p.muted", f"Analysed by {review.analyst}.") if review.analyst else None
    Dialog("Report", accuracy_table(review), grade_counts(review), credit)


def _side_dot(color: chess.Color) -> Element:
    return el("span.side-dot", data_color=chess.COLOR_NAMES[color])


def _table(kind: str, label: str, heads: Sequence[str], rows: Iterable[_Row]) -> Element:
    head = el("tr", *(el("th", text, scope="col") if text else el("td") for text in heads))
    body = (
        el("tr", el("th", *name, scope="row"), *(el("td", text) for text in cells)) for name, cells in rows
    )
    return el(f"table.figures.{kind}", el("thead", head), el("tbody", *body), aria_label=label)
