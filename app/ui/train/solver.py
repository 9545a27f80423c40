"""The board and the part of the panel in which one puzzle is solved."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import chess
from chess.pgn import Arrow

from app.board import Badge, Board
from app.browser.dom import Element, el, fill, set_attribute, set_text
from app.game.status import side_name, spoken_move
from app.review.positions import numbered_san
from app.review.wording import sans
from app.train.attempt import Attempt, Outcome
from app.train.drills import is_sound_alternative
from app.train.lesson import Point, lesson
from app.train.repeats import Card
from app.uci.search import EngineError
from app.ui.kit.controls import Action, button
from app.ui.kit.icons import icon, piece_image
from app.ui.kit.move_entry import move_entry
from app.ui.kit.move_list import MoveList
from app.ui.kit.notices import announce
from app.ui.kit.stepper import Stepper
from app.ui.screen import Screen

_MOVE_PAUSE = 0.5  # seconds before the other side moves
_WRONG_MOVE_PAUSE = 0.7

_VERDICTS = {
    Outcome.SOLVED: "Solved!",
    Outcome.HINTED: "Solved, with a hint.",
    Outcome.FAILED: "Solved, after a wrong move.",
}


class Solver:
    """One for each puzzle. `on_outcome` is called once, as soon as the outcome is certain."""

    def __init__(
        self,
        screen: Screen,
        card: Card,
        *,
        on_outcome: Callable[[Outcome], object],
        on_finish: Action,
        on_next: Action,
    ) -> None:
        self._screen = screen
        self._app = screen.app
        self._card = card
        self._on_outcome: Callable[[Outcome], object] | None = on_outcome
        self._on_finish = on_finish
        self._attempt = attempt = Attempt(card.puzzle)
        self._start = card.puzzle.board()
        self._ply = 0
        self._pending: asyncio.Task[Any] | None = None
        self._points: list[Point] = []

        self.board = Board(self._play, self._app.settings)
        self.board.orient(attempt.solver)
        self._sign = el("span.feedback-sign")
        self._status = el("p.status", id="status", role="status")
        self._advice = el("p.muted")
        self._hint = button("Hint", self._give_hint, icon="bulb")
        self._solution = button("Show solution", self._give_up, icon="eye")
        self._next = button("Next puzzle", on_next, icon="next", style="primary")
        self._analyse = button(
            "Analyse", lambda: self._app.go("analyse", attempt.board.copy()), icon="analyse"
        )
        self.notes = el("div.lesson")
        self.feedback = el(
            "div.feedback",
            el("div.feedback-words", self._sign, el("div", self._status, self._advice)),
            el("div.row", self._hint, self._solution, self._next, self._analyse),
        )
        self.moves = MoveList(self._start, self._go_to)
        self.stepper = Stepper(
            first=lambda: self._go_to(0),
            previous=lambda: self._go_to(self._ply - 1),
            next=lambda: self._go_to(self._ply + 1),
            last=lambda: self._go_to(len(attempt.board.move_stack)),
            flip=lambda: self.board.orient(not self.board.bottom),
        )
        self.stepper.element.prepend(
            move_entry(lambda: attempt.board if self._may_move else None, self._play)
        )
        screen.keys.update(self.stepper.keys, h=self._give_hint, n=lambda: attempt.is_finished and on_next())
        self._say("", f"{side_name(attempt.solver)} to play", "")
        self._later(self._open())
        self._draw()

    def close(self) -> None:
        if self._pending:
            self._pending.cancel()

    @property
    def _may_move(self) -> bool:
        is_live = self._ply == len(self._attempt.board.move_stack)
        return is_live and self._attempt.awaits_solver and self._pending is None

    def _later(self, work: Coroutine[Any, Any, None]) -> None:
        """No move is taken until this is done."""

        async def then_draw() -> None:
            await work
            self._pending = None
            self._catch_up()

        self._pending = self._screen.run(then_draw())
        self._pending.add_done_callback(lambda _: work.close())  # it may be cancelled before it starts

    async def _open(self) -> None:
        if self._attempt.lead_in:
            await self._advance()
        origin = self._card.origin
        advice = f"In your game you played {origin.label} here." if origin else ""
        wanted = "a better" if origin and origin.has_alternatives else "the best"
        self._say("", f"Find {wanted} move for {side_name(self._attempt.solver)}.", advice)

    async def _advance(self) -> None:
        await asyncio.sleep(_MOVE_PAUSE)
        board, move = self._attempt.board, self._attempt.expected
        announce(spoken_move(board, move))
        self._app.play_move_sound(board, move)
        self._attempt.advance()
        self._catch_up()

    def _play(self, move: chess.Move) -> None:
        attempt = self._attempt
        self._app.play_move_sound(attempt.board, move)
        if attempt.is_right(move):
            self._accept(move)
            return
        self._later(self._examine(move))
        self._draw()
        tried = attempt.board.copy()
        tried.push(move)
        self.board.show(tried)

    def _accept(self, move: chess.Move) -> None:
        attempt, san = self._attempt, self._attempt.board.san(move)
        attempt.play(move, is_as_good=True)
        self._report()
        if attempt.outcome and attempt.is_finished:
            self._finish(_VERDICTS[attempt.outcome])
        else:
            self._say("right", f"{san} is right. Keep going.", "")
            self._later(self._advance())
        self._catch_up()
        self.board.show_badges([Badge(move.to_square, "✓", "right")])

    async def _examine(self, move: chess.Move) -> None:
        """A move off the line is wrong, unless this drill has several answers and the analyst likes it."""
        board, origin = self._attempt.board, self._card.origin
        is_old = origin is not None and origin.label == numbered_san(board, move)
        if origin and origin.has_alternatives and not is_old:
            self._say("", f"Checking {board.san(move)}…", "")
            try:
                if await is_sound_alternative(self._app.engines.analyst, board, move):
                    self._accept(move)
                    return
            except EngineError as error:
                self._say("", "The move could not be checked.", str(error))
                return
        self._attempt.play(move)
        self._report()
        advice = "That was your move in the game. Try again." if is_old else "Try something else."
        self._say("wrong", f"{board.san(move)} is not the move.", advice)
        self.board.show_badges([Badge(move.to_square, "✕", "wrong")])
        await asyncio.sleep(_WRONG_MOVE_PAUSE)

    def _give_hint(self) -> None:
        attempt = self._attempt
        if self._pending or not attempt.awaits_solver:
            return
        attempt.hint()
        move, origin = attempt.expected, attempt.expected.from_square
        piece = chess.piece_name(attempt.board.piece_type_at(origin) or chess.PAWN)
        hint = f"Move the {piece} on {chess.square_name(origin)}."
        self._say("", hint if attempt.hints == 1 else f"Play {attempt.board.san(move)}.", "")
        self._catch_up()

    def _give_up(self) -> None:
        async def show_solution() -> None:
            while not self._attempt.is_finished:
                await self._advance()
            self._finish("That was the solution.")

        self.close()
        self._attempt.give_up()
        self._report()
        self._say("", "Here is the solution…", "")
        self._later(show_solution())
        self._catch_up()

    def _report(self) -> None:
        if self._on_outcome and self._attempt.outcome:
            report, self._on_outcome = self._on_outcome, None
            report(self._attempt.outcome)

    def _finish(self, verdict: str) -> None:
        attempt, origin = self._attempt, self._card.origin
        self._say("" if attempt.has_given_up else "right", verdict, "")
        if origin is None:
            self._points = lesson(attempt.board)
        elif origin.explanation:
            self._points = [Point(f"Why not {origin.label}", origin.explanation, attempt.lead_in)]
        fill(self.notes, *map(self._point, self._points))
        self._on_finish()
        self._next.hidden = False
        # The focus would be lost with the buttons that go; on the board or in the text box it may stay.
        if attempt.has_given_up or self.feedback.matches(":focus-within"):
            self._next.focus()

    def _point(self, point: Point) -> Element:
        return el(
            "button.point",
            el("strong", point.title),
            el("span", point.text),
            type="button",
            title="Show it on the board",
            on_click=lambda _: self._go_to(point.ply),
        )

    def _say(self, mood: str, status: str, advice: str) -> None:
        signs = {"right": "tick", "wrong": "close"}
        king = chess.Piece(chess.KING, self._attempt.solver)
        fill(self._sign, icon(signs[mood]) if mood else piece_image(king))
        set_attribute(self._sign, "data-mood", mood)
        set_text(self._status, status)
        set_text(self._advice, advice)

    def _catch_up(self) -> None:
        self._go_to(len(self._attempt.board.move_stack))

    def _go_to(self, ply: int) -> None:
        self._ply = max(0, min(ply, len(self._attempt.board.move_stack)))
        self._draw()

    def _draw(self) -> None:
        attempt, position = self._attempt, self._attempt.board.copy()
        played = attempt.board.move_stack
        while len(position.move_stack) > self._ply:
            position.pop()
        self.board.show(position, movable=(attempt.solver,) if self._may_move else ())
        self.board.show_badges()
        self.board.show_shapes("puzzle", self._arrows())
        self.moves.show(sans(self._start, played), self._ply)
        self.stepper.show(at_start=self._ply == 0, at_end=self._ply == len(played))
        set_attribute(self.feedback, "data-your-move", self._may_move)
        self._hint.hidden = self._solution.hidden = attempt.is_finished
        self._hint.disabled = self._solution.disabled = attempt.has_given_up
        self._next.hidden = self._analyse.hidden = not attempt.is_finished

    def _arrows(self) -> list[Arrow]:
        attempt = self._attempt
        if attempt.hints and self._may_move:
            move = attempt.expected
            return [Arrow(move.from_square, move.to_square if attempt.hints > 1 else move.from_square)]
        return [arrow for point in self._points if point.ply == self._ply for arrow in point.arrows]
