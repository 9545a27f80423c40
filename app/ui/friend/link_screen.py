"""The screen of a game that is played by link."""

from collections.abc import Callable
from functools import partial

import chess

from app.browser.dom import Element, el, fill, release, set_text
from app.online import by_link
from app.ui.friend.endings import ending, missing_game
from app.ui.friend.opening_codes import open_code
from app.ui.friend.sharing import paste_form, share_box
from app.ui.kit.controls import button
from app.ui.kit.dialogs import confirm
from app.ui.kit.game_view import GameView
from app.ui.openings.label import opening_of
from app.ui.screen import Screen


class LinkScreen(Screen):
    """`#link/ID`. It offers no hint and no evaluation."""

    def build(self) -> Element:
        game = self.app.profile.library.load(self.argument)
        if game is None or by_link.EXTRA not in game.extras:
            return missing_game("It is not in this profile's library. Open your friend's latest link.")
        self._game = game
        self._color = by_link.own_color(game)
        self._view = view = GameView(self, game, self._play)
        self._post = el("div.panel-section.stack.post")
        self._offer = button("Offer draw", partial(self._change, self._offer_draw), icon="draw", style="tool")
        self._resign = button("Resign", self._confirm_resignation, icon="flag", style="tool")
        self._claim = button("Claim draw", partial(self._change, lambda: game.claim_draw(0)), style="primary")
        accept = partial(self._change, lambda: game.answer_draw(accept=True, now=0))
        self._question = el("div.question", el("p"), button("Accept", accept, style="primary"), role="alert")
        afterwards = ending(self.app, view)
        self.on_leave(self.app.store.records.changed_elsewhere.connect(self._changed_elsewhere))
        self._draw()
        return view.lay_out(
            el(
                "header.panel-head",
                el("div", view.status, el("p.muted", "By link · Casual")),
                el("a.button", "Friends", href="#friend"),
            ),
            el("div.questions", self._question, self._claim),
            self._post,
            afterwards,
            opening_of(self, view, linked=False),
            view.moves.element,
            view.stepper.element,
            el("div.toolbar", self._offer, self._resign),
        )

    def _play(self, move: chess.Move) -> None:
        self._change(partial(by_link.play, self._game, move))

    def _offer_draw(self) -> None:
        self._game.offer_draw(self._color)

    async def _confirm_resignation(self) -> None:
        confirmed = await confirm("Resign this game?", "Your friend will win.", "Resign", danger=True)
        if confirmed and self._is_own_turn:
            self._change(lambda: self._game.resign(self._color, 0))

    def _change(self, change: Callable[[], object]) -> None:
        change()
        self.app.profile.library.save(self._game)
        self._draw()
        if copy := self._post.querySelector(".primary"):
            copy.focus()

    def _changed_elsewhere(self, key: str) -> None:
        """A link from a messenger usually opens in a new tab."""
        library = self.app.profile.library
        if key == library.key(self._game.id) and library.load(self._game.id):
            self._draw()

    @property
    def _is_own_turn(self) -> bool:
        return self._game.board.turn == self._color and not self._game.result

    def _draw(self) -> None:
        game, own_turn = self._game, self._is_own_turn
        friend = game.player(not self._color).name
        self._view.accepts_moves = own_turn
        self._view.refresh()
        self._offer.disabled = own_turn or not game.in_progress or game.draw_offer is not None
        self._resign.disabled = not own_turn
        self._claim.hidden = not (own_turn and game.claimable_draw())
        self._question.hidden = game.draw_offer != (not self._color)
        set_text(self._question.firstChild, f"{friend} offers a draw. A move declines it.")
        release(self._post)
        self._post.hidden = game.result is not None and not by_link.has_letter(game)
        if by_link.has_letter(game):
            what = "the result" if game.result else "your move" if game.plies else "this invite"
            what += " and your draw offer" if game.draw_offer == self._color else ""
            fill(
                self._post,
                el("h2", f"Send {what} to {friend}"),
                share_box("Game", by_link.Letter.from_game(game).code, with_qr_code=False),
                None if game.result else paste_form("Their answer", "Open", partial(open_code, self.app)),
            )
        else:
            fill(self._post, el("p", f"Make your move, and you will get a link to send to {friend}."))
