"""The analyst's three best lines, live, with the evaluation bar and an arrow for the best move."""

from collections.abc import Callable
from functools import partial

import chess
from chess.pgn import Arrow

from app.browser.dom import Event, el, find, set_attribute, set_text
from app.controllers.analyse.analysis import AnalysisController
from app.controllers.analyse.engine_lines import LINES, Activity
from app.core.scores import format_score
from app.uci.interface import Line
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.controls import icon_button, switch
from app.ui.screen import AnyScreen

_PLIES_SHOWN = 10
_STATES = {
    Activity.OFF: "Off",
    Activity.NO_MOVES: "No moves left",
    Activity.FAILED: "Could not run",
    Activity.THINKING: "Depth {depth}…",
    Activity.RESTING: "Depth {depth}",
    Activity.DONE: "Depth {depth}",
}


class _LineRow:
    """Its elements are reused, so that an update never takes the focus or a click away."""

    def __init__(self, on_play: Callable[..., None], on_point: Callable[[bool], None]) -> None:
        self._line: Line | None = None
        self._on_play = on_play
        self._score = el("b.line-score")
        self._moves = [el("span", data_length=index + 1) for index in range(_PLIES_SHOWN)]
        self.element = el(
            "button.engine-line",
            self._score,
            el("span.line-moves", *self._moves),
            type="button",
            disabled=True,
            aria_hidden=True,
            on_click=self._clicked,
            on_pointerenter=lambda event: on_point(event.pointerType == "mouse"),
            on_pointerleave=lambda _: on_point(False),
        )

    def show(self, position: chess.Board, line: Line | None) -> None:
        if line is None and self._line is None:
            return
        self._line = line
        board = position.copy(stack=False)
        texts: list[str] = []
        for move in line.moves[:_PLIES_SHOWN] if line else ():
            number = (
                f"{board.fullmove_number}{'.' if board.turn else '…'} " if board.turn or not texts else ""
            )
            texts.append(f" {number}{board.san_and_push(move)}")
        for index, span in enumerate(self._moves):
            set_text(span, texts[index] if index < len(texts) else "")
        set_text(self._score, format_score(line.score) if line else "")
        self.element.disabled = line is None
        set_attribute(self.element, "aria-hidden", line is None)

    def _clicked(self, event: Event) -> None:
        """A move plays the line up to there; anywhere else, its first move."""
        if self._line:
            self._on_play(*self._line.moves[: int(event.target.getAttribute("data-length") or 1)])


class EngineView:
    def __init__(self, screen: AnyScreen, analysis: AnalysisController, panel: BoardPanel) -> None:
        self._analyst = screen.app.analyst
        self._engine = engine = analysis.engine
        self._panel = panel
        self._arrow_hidden = False
        self._pointed_at = 0
        self._score, self._state, self._name = el("b.engine-score"), el("span"), el("span")
        self._deeper = icon_button("Go deeper", engine.go_deeper, "deeper")
        self._switch = switch("Engine", engine.is_on, engine.turn)
        self._rows = [_LineRow(analysis.play, partial(self._point, index)) for index in range(LINES)]
        self._list = el("div.engine-lines", *(row.element for row in self._rows))
        about = el("p.muted", self._name, self._state)
        head = el("header", self._score, about, self._deeper, self._switch)
        self.element = el("section.engine", head, self._list, aria_label="Best lines")
        screen.scope.watch(engine.changed, self._draw)
        self._draw()

    def hide_arrow(self, hidden: bool) -> None:
        self._arrow_hidden = hidden
        self._draw_arrow()

    def _draw(self) -> None:
        engine, lines, score = self._engine, self._engine.lines, self._engine.score
        self._panel.show_evaluation(engine.is_on)
        self._list.hidden = self._score.hidden = not engine.is_on
        find(self._switch, "input").checked = engine.is_on
        if score:  # until then the bar stays where it was, so that it glides only once
            self._panel.evaluation.show(score)
        set_text(self._score, format_score(score) if score else "")
        set_text(self._name, self._analyst.name)
        is_blank = engine.activity is Activity.THINKING and not lines
        set_text(
            self._state,
            "Thinking…"
            if is_blank
            else _STATES[engine.activity].format(depth=lines[0].depth if lines else 0),
        )
        self._deeper.hidden = engine.activity is not Activity.RESTING
        for index, row in enumerate(self._rows):
            row.show(engine.position, lines[index] if index < len(lines) else None)
        self._draw_arrow()

    def _point(self, index: int, is_over: bool) -> None:
        self._pointed_at = index if is_over else 0
        self._draw_arrow()

    def _draw_arrow(self) -> None:
        lines = () if self._arrow_hidden else self._engine.lines[self._pointed_at :][:1]
        moves = (line.moves[0] for line in lines)
        self._panel.board.show_shapes(
            "engine", [Arrow(move.from_square, move.to_square, color="blue") for move in moves]
        )
