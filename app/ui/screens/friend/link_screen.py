"""The screen of a game that is played by link."""

from functools import partial

from app.browser.dom import Element, el, fill, release
from app.controllers.friend.link import LinkController
from app.game.game import Origin
from app.ui import routes
from app.ui.kit.game_controls import GameControls
from app.ui.kit.opening_label import opening_of
from app.ui.screen import Screen
from app.ui.screens.friend.parts import ending, missing_game
from app.ui.screens.friend.received_codes import open_code
from app.ui.screens.friend.sharing import paste_form, share_box


class LinkScreen(Screen[routes.Link]):
    async def build(self) -> Element:
        game = await self.app.library.load(self.route.id)
        if game is None or game.origin is not Origin.LINK:
            return missing_game("It is not in this profile's library. Open your friend's latest link.")
        self._link = link = LinkController(self.app, self.scope, game)
        controls = GameControls(self, link)
        panel = controls.panel
        self._post = el("div.panel-section.stack.post")
        self._drawn: object = None
        self.scope.watch(link.board.changed, self._draw_post)
        self.scope.watch(link.acted, self._focus_on_copying)
        self._draw_post()
        return panel.with_players(
            el(
                "header.panel-head",
                el("div", panel.status, el("p.muted", "By link · Casual")),
                el("a.button", "Friends", href=routes.Friend().link),
            ),
            controls.questions,
            self._post,
            ending(self, panel),
            opening_of(self, link.board, linked=False),
            panel.moves.element,
            panel.stepper,
            controls.toolbar,
        )

    def _focus_on_copying(self) -> None:
        if copy := self._post.querySelector(".primary"):
            copy.focus()

    def _draw_post(self) -> None:
        game, letter, side = self._link.game, self._link.letter, self._link.side
        friend = game.player(not side).name
        self._post.hidden = game.result is not None and letter is None
        if self._drawn == (letter, friend):
            return
        self._drawn = letter, friend
        release(self._post)
        if letter is None:
            fill(self._post, el("p", f"Make your move, and you will get a link to send to {friend}."))
            return
        what = "the result" if game.result else "your move" if game.plies else "this invite"
        what += " and your draw offer" if game.draw_offer == side else ""
        fill(
            self._post,
            el("h2", f"Send {what} to {friend}"),
            share_box("Game", letter.code, with_qr_code=False),
            None if game.result else paste_form("Their answer", "Open", partial(open_code, self.app)),
        )
