"""A game on the stage: board, players, clocks, status and moves. It draws the game and never changes it."""

import asyncio
from collections.abc import Callable

import chess

from app.board import Board
from app.browser.dom import Element, el, fill, set_attribute, set_text
from app.events import Signal
from app.game.game import Game
from app.game.status import spoken_move, status_text
from app.ui.kit.evaluation_bar import EvaluationBar
from app.ui.kit.move_entry import move_entry
from app.ui.kit.move_list import MoveList
from app.ui.kit.notices import announce
from app.ui.kit.player_strip import PlayerStrip, low_time
from app.ui.kit.stage import stage
from app.ui.kit.stepper import Stepper
from app.ui.screen import Screen

_TICK_SECONDS = 0.1


class GameView:
    """Call `refresh` after every change to the game. Without `on_move`, the game is only shown."""

    def __init__(
        self, screen: Screen, game: Game, on_move: Callable[[chess.Move], object] | None = None
    ) -> None:
        self._app = screen.app
        self.game = game
        self.ply = len(game.plies)
        self.position = game.board
        self.accepts_moves = on_move is not None
        self.shown: Signal[[]] = Signal()  # `position` was drawn
        self.ticked: Signal[[]] = Signal()  # ten times a second: the moment to check the flag
        self._known = len(game.plies), game.result
        self._warned = False

        on_move = on_move or (lambda _: None)
        self.board = Board(on_move, self._app.settings)
        self.evaluation = EvaluationBar()
        self.evaluation.element.hidden = True
        self.status = el("p.status", id="status", role="status")
        self.moves = MoveList(game.board.root(), self.go_to)
        self.stepper = Stepper(
            first=lambda: self.go_to(0),
            previous=lambda: self.go_to(self.ply - 1),
            next=lambda: self.go_to(self.ply + 1),
            last=lambda: self.go_to(len(game.plies)),
            flip=lambda: self.orient(not self.board.bottom),
        )
        if self.accepts_moves:
            self.stepper.element.prepend(move_entry(self._position_to_move_in, on_move))
        self.strips = {color: PlayerStrip(game, color) for color in chess.COLORS}
        self._top, self._bottom = el("div"), el("div")
        self.orient(game.local_colors != (chess.BLACK,))
        screen.keys.update(self.stepper.keys)
        screen.run(self._keep_time())

    def lay_out(self, *panel: Element | None) -> Element:
        """The stage, with this panel. Place `status`, `moves.element` and `stepper.element` in it."""
        return stage(
            self.board.element, *panel, top=self._top, bottom=self._bottom, beside=self.evaluation.element
        )

    def orient(self, bottom: chess.Color) -> None:
        self.board.orient(bottom)
        fill(self._top, self.strips[not bottom].element)
        fill(self._bottom, self.strips[bottom].element)
        set_attribute(self.evaluation.element, "data-bottom", chess.COLOR_NAMES[bottom])

    @property
    def is_live(self) -> bool:
        return self.ply == len(self.game.plies)

    def go_to(self, ply: int) -> None:
        self.ply = max(0, min(ply, len(self.game.plies)))
        self._draw()
        announce(self.game.plies[self.ply - 1].san if self.ply else "Starting position")

    def refresh(self) -> None:
        """Someone who is looking at an earlier position stays there, unless moves were taken back."""
        game = self.game
        (length, result), self._known = self._known, (len(game.plies), game.result)
        if self.ply == length or len(game.plies) < length:
            self.ply = len(game.plies)
        self._draw()
        if len(game.plies) > length:
            before = game.board.copy(stack=1)
            move = before.pop()
            announce(spoken_move(before, move))
            if not game.result:
                self._app.play_move_sound(before, move)
        if game.result and not result:
            self._app.play_sound("end")

    def _movable(self) -> tuple[chess.Color, ...]:
        return self.game.local_colors if self.accepts_moves and self.is_live and not self.game.result else ()

    def _position_to_move_in(self) -> chess.Board | None:
        return self.position if self.position.turn in self._movable() else None

    def _draw(self) -> None:
        game = self.game
        self.position = game.board if self.is_live else game.position(self.ply)
        self.board.show(self.position, movable=self._movable())
        self.moves.show([ply.san for ply in game.plies], self.ply)
        self.stepper.show(at_start=self.ply == 0, at_end=self.is_live)
        set_text(self.status, status_text(game))
        set_attribute(self.status, "data-over", game.result is not None)
        for strip in self.strips.values():
            strip.show(self.position, self.ply)
        self._draw_time()
        self.shown.emit()

    def _draw_time(self) -> None:
        now = self._app.now()
        for strip in self.strips.values():
            strip.show_time(now, self.ply)

    async def _keep_time(self) -> None:
        game = self.game
        self.moves.scroll_to_current()  # only now is the list in the page
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if game.move_timer.running_since is None:
                continue
            self.ticked.emit()
            self._draw_time()
            is_low = any(low_time(game, color, self._app.now()) for color in game.local_colors)
            if is_low and not self._warned and not game.result:
                self._app.play_sound("low-time")
                announce("Time is running low")
            self._warned = is_low
