"""What the review says about one move, with lines to step through on the board."""

from collections.abc import Callable
from functools import partial

import chess
from chess.engine import PovScore
from chess.pgn import Arrow

from app.browser.dom import Element, el, set_attribute
from app.game.clock import format_time
from app.game.score import format_score
from app.review import Grade, ReviewedMove
from app.review.positions import Moves, after, numbered_san
from app.ui.kit.controls import button
from app.ui.kit.notices import announce
from app.ui.review.symbols import grade_badge, grade_symbol
from app.ui.review.view import ReviewView

_VERDICTS = {
    Grade.BRILLIANT: "is brilliant",
    Grade.GREAT: "is a great move",
    Grade.BEST: "is best",
    Grade.GOOD: "is good",
    Grade.BOOK: "is a book move",
    Grade.FORCED: "is forced",
    Grade.INACCURACY: "is an inaccuracy",
    Grade.MISTAKE: "is a mistake",
    Grade.MISS: "misses a win",
    Grade.BLUNDER: "is a blunder",
}


def verdict(move: ReviewedMove) -> str:
    return f"{move.label} {_VERDICTS[move.grade]}"


class MoveCard:
    def __init__(
        self, view: ReviewView, move: ReviewedMove, reader: chess.Color | None, retry: Callable[[], None]
    ) -> None:
        self._view = view
        self._move = move
        self._explanation = move.explanation(reader)
        self._line: Moves = ()
        self._buttons: list[Element] = []
        self._index = 0
        self._back = button("Back to game", self._leave_line, icon="previous")
        self._back.hidden = True
        self.parts = [self._heading(retry), *self._reason(), self._back]
        view.decorate(self._explanation.arrows if self._explanation else (), grade_badge(move))

    @property
    def spoken(self) -> str:
        return f"{verdict(self._move)}. {self._explanation.text if self._explanation else ''}"

    def step(self, plies: int) -> None:
        """Move along the side line on the board. Stepping back off its start returns to the game."""
        if self._index + plies < 0:
            self._leave_line()
        else:
            self._show(self._line, self._buttons, min(self._index + plies, len(self._line) - 1))

    def _heading(self, retry: Callable[[], None]) -> Element:
        move = self._move
        facts = [format_score(PovScore(move.reply.score, not move.color))]
        if (spent := self._view.game.plies[move.ply - 1].spent) is not None:
            facts.append(f"{spent:.{0 if spent >= 10 else 1}f} s" if spent < 60 else format_time(spent))
        return el(
            "div.verdict",
            grade_symbol(move.grade),
            el("div", el("h2", verdict(move)), el("p.muted", " · ".join(facts))),
            button("Retry", retry, icon="undo") if move.grade.is_error else None,
        )

    def _reason(self) -> list[Element]:
        move, explanation = self._move, self._explanation
        if explanation is None:
            if move.grade is not Grade.GOOD:
                return []
            return [el("p.muted", f"The engine slightly prefers {move.board.san(move.best_line[0])}.")]
        lines = [self._stepper("Played" if explanation.better else "Line", explanation.played)]
        if explanation.better:
            lines.append(self._stepper("Better", explanation.better))
        return [el("p.explanation", explanation.text), *lines]

    def _stepper(self, name: str, line: Moves) -> Element:
        buttons: list[Element] = []
        position = self._move.board.copy(stack=False)
        for index, move in enumerate(line):
            text = numbered_san(position, move) if position.turn or not index else position.san(move)
            show = partial(self._show, line, buttons, index)
            buttons.append(el("button", text, type="button", on_click=lambda _, show=show: show()))
            position.push(move)
        return el("div.side-line", el("span.muted", name), el("div", *buttons), role="group", aria_label=name)

    def _show(self, line: Moves, buttons: list[Element], index: int) -> None:
        if self._buttons:
            set_attribute(self._buttons[self._index], "aria-current", None)
        self._line, self._buttons, self._index = line, buttons, index
        set_attribute(buttons[index], "aria-current", True)
        self._back.hidden = False
        self._view.show_aside(after(self._move.board, line[: index + 1]))
        upcoming = line[index + 1 : index + 2]
        self._view.decorate(Arrow(move.from_square, move.to_square, color="blue") for move in upcoming)
        announce(buttons[index].textContent)

    def _leave_line(self) -> None:
        self._view.go_to(self._move.ply)
