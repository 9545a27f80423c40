"""Another try at a mistake, without its answer in sight."""

import asyncio
from collections.abc import Callable
from typing import Any

import chess
from chess.pgn import Arrow

from app.browser.dom import el, set_attribute, set_text
from app.game.status import side_name
from app.review import Grade, ReviewedMove
from app.review.coach import refutation, retry
from app.review.positions import after
from app.uci.search import EngineError
from app.ui.kit.controls import button
from app.ui.review.symbols import grade_badge
from app.ui.review.view import ReviewView
from app.ui.screen import Screen


class Retry:
    """`go_on` leads to the next mistake, if there is one."""

    def __init__(
        self, screen: Screen, view: ReviewView, mistake: ReviewedMove, go_on: Callable[[], None] | None
    ) -> None:
        self._screen = screen
        self._view = view
        self._mistake = mistake
        self._check: asyncio.Task[Any] | None = None
        self._message = el("p.note", role="alert")
        self._again = button("Try again", self._ask, style="primary")
        self._answer = button("Show answer", lambda: view.go_to(mistake.ply))
        onward = button("Next mistake", go_on) if go_on else None
        self.parts = [
            el("div.verdict", el("h2", f"Find a better move than {mistake.label}")),
            self._message,
            el("div.row", self._again, self._answer, onward),
        ]
        self._ask()

    def play(self, move: chess.Move) -> None:
        self._view.show_aside(after(self._mistake.board, [move]))
        self._say("Checking…")
        self._check = self._screen.run(self._judge(move))

    def close(self) -> None:
        if self._check:
            self._check.cancel()

    def _ask(self) -> None:
        mistake = self._mistake
        if self._again.matches(":focus"):
            self._view.board.focus()
        self._view.show_aside(mistake.board, movable=True)
        self._view.decorate([Arrow(mistake.move.from_square, mistake.move.to_square, color="red")])
        self._say(f"{side_name(mistake.color)} to move.")

    async def _judge(self, move: chess.Move) -> None:
        try:
            accepted, attempt = await retry(self._screen.app.engines.analyst, self._mistake, move)
        except EngineError as error:
            self._say(f"The move could not be checked. {error}", "problem")
            return
        san = attempt.board.san(move)
        if accepted:
            is_best = attempt.before.prefers(move)
            self._view.decorate(badge=grade_badge(attempt, Grade.BEST if is_best else Grade.GOOD))
            self._say(f"Yes: {san} is {'the best move' if is_best else 'good too'}.", "good")
        elif move == self._mistake.move:
            self._say(f"{san} is the move that was played. Look for another.", "problem")
        else:
            self._say(f"{san} is not good enough. {refutation(attempt)}", "problem")

    def _say(self, text: str, tone: str = "") -> None:
        set_text(self._message, text.strip())
        set_attribute(self._message, "class", f"note {tone or 'plain'}")
        self._again.hidden = tone != "problem"
        set_text(self._answer.lastElementChild, "Back to game" if tone == "good" else "Show answer")
