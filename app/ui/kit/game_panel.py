"""A game on the stage: the board panel with the players, their clocks and the status."""

import asyncio
from collections.abc import Callable

import chess
import chess.pgn

from app.browser.dom import Element, el, fill, set_text
from app.controllers.board.board_state import BoardState
from app.game.game import Game
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.notices import announce
from app.ui.kit.player_strip import PlayerStrip, low_time
from app.ui.screen import AnyScreen
from app.wording.status import status_text

_TICK_SECONDS = 0.1


class GamePanel(BoardPanel):
    """Place `status` in the panel too."""

    def __init__(
        self,
        screen: AnyScreen,
        state: BoardState,
        game: Game,
        *,
        takes_moves: bool = True,
        status: Callable[[], str] | None = None,
    ) -> None:
        self.game = game
        self._status_text = status or (lambda: status_text(game, screen.app.library.identity.reader(game)))
        self.status = el("p.status", id="status", role="status")
        self.strips = {color: PlayerStrip(game, color, screen.app.library.identity) for color in chess.COLORS}
        self._top, self._bottom = el("div"), el("div")
        self._seated: chess.Color | None = None
        super().__init__(screen, state, takes_moves=takes_moves)
        self.printed_game = self._as_pgn
        self.mark_stage("timed", bool(game.time_control))
        screen.scope.run(self._follow_clocks())

    def with_players(self, *panel: Element | None, kind: str = "game") -> Element:
        return self.lay_out(*panel, top=self._top, bottom=self._bottom, kind=kind)

    def _as_pgn(self) -> chess.pgn.Game:
        from app.pgn.convert import to_pgn  # the PGN reader stays out of start-up

        return to_pgn(self.game)

    def _draw(self) -> None:
        super()._draw()
        bottom, cursor = self.state.bottom, self.state.cursor
        if bottom != self._seated:
            self._seated = bottom
            fill(self._top, self.strips[not bottom].element)
            fill(self._bottom, self.strips[bottom].element)
        set_text(self.status, self._status_text())
        self.mark_stage("over", self.game.result is not None)
        for strip in self.strips.values():
            strip.show(cursor.board, cursor.ply)
        self._draw_time()

    def _draw_time(self) -> None:
        for strip in self.strips.values():
            strip.show_time(self._app.now(), self.state.cursor.ply)

    async def _follow_clocks(self) -> None:
        game, was_low = self.game, False
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if game.move_timer.running_since is None:
                continue
            self._draw_time()
            is_low = any(low_time(game, color, self._app.now()) for color in game.local_colors)
            if is_low and not was_low and not game.result:
                self._app.play_sound("low-time")
                announce("Time is running low")
            was_low = is_low
