"""The screen that watches a game on Lichess."""

import asyncio

import chess

from app.browser.dom import Element, el, fill, set_attribute, set_text
from app.controllers.lichess.watch import WatchController
from app.core.positions import side_name
from app.drawing.sprite import icon
from app.game.clock import format_time
from app.game.result import Reason, Result
from app.ui import routes
from app.ui.kit.board_panel import BoardPanel
from app.ui.screen import Screen
from app.wording.status import position_text, result_text


class WatchScreen(Screen[routes.Watch]):
    async def build(self) -> Element:
        self._watch = watch = WatchController(self.app, self.scope, self.route.id)
        panel = BoardPanel(self, watch.board, takes_moves=False)
        self._status, self._alert = (
            el("p.status", id="status", role="status"),
            el("p.connection", role="alert"),
        )
        self._clocks = {
            color: el("span.clock", role="timer", aria_label=f"{side_name(color)}'s clock")
            for color in chess.COLORS
        }
        self._top, self._bottom = el("div"), el("div")
        self.scope.watch(watch.board.changed, self._draw)
        self.scope.run(self._follow_clocks())
        self._draw()
        about = el("p.muted", "Lichess shows a game three moves late" if self.route.id else "Lichess TV")
        head = el(
            "header.panel-head",
            el("div", self._status, about),
            el("a.button", "Lobby", href=routes.Lichess().link),
        )
        return panel.lay_out(
            head, self._alert, panel.moves.element, panel.stepper, top=self._top, bottom=self._bottom
        )

    def _draw(self) -> None:
        watch, bottom = self._watch, self._watch.board.bottom
        if watch.is_over:
            set_text(self._status, result_text(Result(watch.winner, Reason.UNSTATED), watch.turn))
        else:
            set_text(
                self._status,
                position_text(watch.board.position) if watch.board.position.occupied else "Connecting…",
            )
        set_text(self._alert, watch.problem)
        self._alert.hidden = not watch.problem
        fill(self._top, self._strip(not bottom))
        fill(self._bottom, self._strip(bottom))

    def _strip(self, color: chess.Color) -> Element:
        player = self._watch.players[color]
        title = el(
            "div.player-title",
            el("span.player-name", player.name),
            el("span.player-rating", str(player.rating or "")),
        )
        strip = el(
            "div.player",
            el("span.avatar", icon("person")),
            el("div.player-text", title),
            self._clocks[color],
            data_color=chess.COLOR_NAMES[color],
        )
        set_attribute(strip, "data-to-move", self._watch.turn == color and not self._watch.is_over)
        return strip

    async def _follow_clocks(self) -> None:
        while True:
            for color, clock in self._clocks.items():
                left = self._watch.time_left(color)
                set_text(clock, "" if left is None else format_time(left))
            await asyncio.sleep(0.2)
