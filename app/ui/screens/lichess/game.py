"""The screen of a game on Lichess."""

import asyncio
import math

from app.browser.address import replace_address
from app.browser.dom import Element, Event, el, fill, set_text
from app.controllers.lasting.lichess_table import Table
from app.controllers.lichess.game import LONGEST_CHAT_LINE, LichessGameController
from app.drawing.sprite import icon
from app.ui import routes
from app.ui.kit.controls import button, empty_state, switch
from app.ui.kit.ending import Ending
from app.ui.kit.game_controls import GameControls
from app.ui.kit.words import rating_change
from app.ui.screen import Screen


class GameScreen(Screen[routes.LichessGame]):
    async def build(self) -> Element:
        lichess = self.app.opened.lichess
        if lichess.account is None:
            self.on_entering(self._back_to_sign_in)
            return el("div.page")
        self.scope.watch(
            lichess.sign_in.changed, lambda: None if lichess.account else self._back_to_sign_in()
        )
        self._table = table = lichess.table(self.route.id)
        table.is_on_screen = True
        self.scope.on_close(lambda: setattr(table, "is_on_screen", False))
        self._content = el("div")
        self.scope.run(self._show_when_told(table))
        return self._content

    def _back_to_sign_in(self) -> None:
        replace_address(routes.Lichess().address)
        self.app.go(routes.Lichess())

    async def _show_when_told(self, table: Table) -> None:
        waiting = el("p.waiting", role="status")
        fill(self._content, el("div.page", el("section.card", waiting)))
        while table.game is None and not table.problem:
            set_text(waiting, str(table.stream.problem or "Connecting to Lichess…"))
            await asyncio.sleep(0.05)
        if table.game is None:
            back = el("a.button.primary", "Back", href=routes.Lichess().link)
            fill(
                self._content,
                el(
                    "div.page",
                    el(
                        "section.card", empty_state("link", "This game cannot be opened", table.problem, back)
                    ),
                ),
            )
        else:
            fill(self._content, self._stage(table))

    def _stage(self, table: Table) -> Element:
        self._game = game = LichessGameController(self.app, self.scope, table)
        controls, server = GameControls(self, game), table.server
        self._toolbar, panel = controls.toolbar, controls.panel
        self._alert = el("p.connection", role="alert")
        self._deadline = el("p.connection")
        self._rating = el("p.lichess-rating")
        self._review = el("a.button.primary", icon("chart"), "Review game")
        self._lines = el("div.chat-lines", role="log", aria_label="Chat", tabindex=0)
        self._drawn_chat: object = None
        self._after_abort = el("div.questions", self._another_button())
        self.scope.watch(game.board.changed, self._draw)
        self._draw()
        about = f"Lichess · {server.pace} · {'Rated' if server.is_rated else 'Casual'}"
        return panel.with_players(
            el(
                "header.panel-head",
                el("div", panel.status, el("p.muted", about)),
                el("a.button", "Lobby", href=routes.Lichess().link),
            ),
            self._alert,
            self._deadline,
            controls.questions,
            self._after_abort,
            Ending(self, panel, self._rating, self._review, self._another_button()).element,
            panel.moves.element,
            panel.stepper,
            controls.toolbar,
            self._chat(),
        )

    def _another_button(self) -> Element:
        return button(
            "New opponent", lambda: self.app.go(routes.Lichess(seek=self._game.wish_for_another)), icon="plus"
        )

    def _chat(self) -> Element:
        box = el(
            "input",
            type="text",
            aria_label="Message",
            placeholder="Say something",
            maxlength=LONGEST_CHAT_LINE,
            enterkeyhint="send",
            autocomplete="off",
        )

        def send(event: Event) -> None:
            event.preventDefault()
            self._game.write(box.value)
            box.value = ""

        mute = switch("Mute", self._game.is_muted, self._game.mute)
        return el("section.chat", self._lines, el("form", box, mute, on_submit=send))

    def _draw(self) -> None:
        game, table = self._game, self._table
        set_text(self._alert, alert := self._trouble())
        self._alert.hidden = not alert
        set_text(self._deadline, deadline := self._first_move_text())
        self._deadline.hidden = not deadline
        self._toolbar.hidden, self._after_abort.hidden = table.is_over, not table.server.is_aborted
        self._review.hidden = table.library_id is None
        self._review.setAttribute("href", routes.Review(table.library_id or "").link)
        sides = [side for side in game.game.local_colors if side in table.rating_changes]
        self._rating.hidden = not sides
        for side in sides:
            change = table.rating_changes[side]
            rating = el("strong", str((game.game.player(side).rating or 0) + change))
            fill(self._rating, f"Your {table.server.pace.speed} rating: ", rating, " ", rating_change(change))
        if game.chat != self._drawn_chat:
            self._drawn_chat = game.chat
            fill(self._lines, *(el("p", el("b", name), f" {text}") for name, text in game.chat))
            self._lines.scrollTop = 10**6
        self._lines.hidden = not game.chat

    def _first_move_text(self) -> str:
        game, seconds = self._game.game, self._game.first_move_in
        if seconds is None:
            return ""
        who = (
            "You have" if game.board.turn in game.local_colors else f"{game.player(game.board.turn).name} has"
        )
        return f"{who} {math.ceil(seconds)} s for a first move, or the game is aborted."

    def _trouble(self) -> str:
        table, claim_in = self._table, self._game.claim_in
        if table.is_over:
            return ""
        if not table.stream.is_connected:
            return table.problem or f"{table.stream.problem or 'The connection is lost.'} Reconnecting…"
        if claim_in:
            return f"Your opponent has left. You can claim the game in {math.ceil(claim_in)} s."
        return "" if claim_in is None else "Your opponent has left."
