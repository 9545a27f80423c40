"""The analyst's three best lines, live, with the evaluation bar and an arrow for the best move."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import chess
from chess.engine import PovScore
from chess.pgn import Arrow

from app.board import Board
from app.browser.dom import Event, el, set_attribute, set_text
from app.game.score import final_score, format_score
from app.uci.search import EngineError, Limit, Line, SearchResult
from app.ui.kit.controls import icon_button, switch
from app.ui.kit.evaluation_bar import EvaluationBar
from app.ui.screen import Screen

_LINES = 3
_PLIES_SHOWN = 10
_USUAL = Limit(depth=20, time=15)  # then it rests, and spares the battery
_DEEPER = Limit(depth=60, time=120)
_SETTLE_SECONDS = 0.08  # stepping quickly through a game starts no search
_REDRAW_SECONDS = 0.15
_MOST_REMEMBERED = 500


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


class EngineLines:
    def __init__(self, screen: Screen, board: Board, on_play: Callable[..., None]) -> None:
        """`on_play` takes one or more moves."""
        self._screen = screen
        self._app = screen.app
        self._board = board
        self._on_play = on_play
        self._position = chess.Board(None)
        self._lines: tuple[Line, ...] = ()
        self._known: dict[str, tuple[tuple[Line, ...], bool]] = {}  # by FEN, with whether the search ended
        self._search: asyncio.Task[Any] | None = None
        self._arrow_hidden = False
        self._pointed_at = 0

        self.bar = EvaluationBar()
        self._score = el("b.engine-score")
        self._state = el("span")
        self._name = el("span")
        self._deeper = icon_button("Go deeper", partial(self._start, _DEEPER), "deeper")
        self._switch = switch("Engine", self.is_on, self._turn)
        self._rows = [_LineRow(on_play, partial(self._point, index)) for index in range(_LINES)]
        self._list = el("div.engine-lines", *(row.element for row in self._rows))
        about = el("p.muted", self._name, self._state)
        head = el("header", self._score, about, self._deeper, self._switch)
        self.element = el("section.engine", head, self._list, aria_label="Best lines")

    @property
    def is_on(self) -> bool:
        return self._app.settings.evaluation_in_analysis

    def show(self, position: chess.Board) -> None:
        if position != self._position:
            self._position = position
            self._start(_USUAL)

    def toggle(self) -> None:
        self._switch.querySelector("input").click()

    def play_best(self) -> None:
        if self._lines:
            self._on_play(self._lines[0].moves[0])

    def hide_arrow(self, hidden: bool) -> None:
        self._arrow_hidden = hidden
        self._draw_arrow()

    def _turn(self, on: bool) -> None:
        self._app.change_setting("evaluation_in_analysis", on)
        self._start(_USUAL)

    def _start(self, limit: Limit) -> None:
        if self._search:
            self._search.cancel()
        self.bar.element.hidden = self._list.hidden = not self.is_on
        self._lines, is_done = (
            self._known.get(self._position.fen(), ((), False)) if self.is_on else ((), False)
        )
        if not self.is_on:
            self._draw("Off")
        elif score := final_score(self._position):
            self._draw("No moves left", score)
        elif is_done and limit is _USUAL:
            self._draw(can_go_deeper=True)
        else:
            self._draw()
            self._search = self._screen.run(self._think(self._position, limit))

    async def _think(self, position: chess.Board, limit: Limit) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        analyst = self._app.engines.analyst
        # Reports wait here to be drawn, so one that comes after a cancel never meets the next position.
        news: list[SearchResult] = []
        search = asyncio.ensure_future(analyst.search(position, limit, lines=_LINES, on_progress=news.append))
        try:
            while not search.done():
                await asyncio.wait([search], timeout=_REDRAW_SECONDS)
                if news:
                    self._take(news[-1])
                    news.clear()
                    self._draw()
            self._take(search.result(), is_done=True)
            self._draw(can_go_deeper=limit is _USUAL)
        except EngineError:
            self._draw("Could not run")
        finally:
            search.cancel()

    def _take(self, result: SearchResult, *, is_done: bool = False) -> None:
        if result.lines and (not self._lines or result.lines[0].depth >= self._lines[0].depth):
            self._lines = result.lines
        if len(self._known) > _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]
        self._known[self._position.fen()] = self._lines, is_done

    def _draw(self, state: str = "", score: PovScore | None = None, *, can_go_deeper: bool = False) -> None:
        lines = self._lines
        if lines:
            score = lines[0].score
            state = state or f"Depth {lines[0].depth}{'' if can_go_deeper else '…'}"
        if score:  # until then the bar stays where it was, so that it glides only once
            self.bar.show(score)
        set_text(self._score, format_score(score) if score else "")
        set_text(self._name, self._app.engines.analyst.name)
        set_text(self._state, state or "Thinking…")
        self._deeper.hidden = not can_go_deeper
        for index, row in enumerate(self._rows):
            row.show(self._position, lines[index] if index < len(lines) else None)
        self._draw_arrow()

    def _point(self, index: int, is_over: bool) -> None:
        self._pointed_at = index if is_over else 0
        self._draw_arrow()

    def _draw_arrow(self) -> None:
        lines = () if self._arrow_hidden else self._lines[self._pointed_at :][:1]
        moves = (line.moves[0] for line in lines)
        self._board.show_shapes(
            "engine", [Arrow(move.from_square, move.to_square, color="blue") for move in moves]
        )
