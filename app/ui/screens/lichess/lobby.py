"""The Lichess screen: sign in, find a game, go on with one, or watch."""

from functools import partial

from app.browser.dom import Element, Event, el, fill, release, set_text
from app.controllers.lasting.lichess_account import sign_out
from app.controllers.lichess.lobby import LobbyController
from app.drawing.sprite import icon
from app.sites.addresses import game_id_in
from app.sites.client import SiteError
from app.sites.lichess_play.events import Challenge, Ongoing
from app.sites.lichess_play.sign_in import Account
from app.ui import routes
from app.ui.kit.controls import button, field
from app.ui.kit.lichess_account import account_card
from app.ui.screen import Screen
from app.ui.screens.lichess.sign_in import SignInCard
from app.ui.screens.lichess.wish_form import wish_form


class LobbyScreen(Screen[routes.Lichess]):
    async def build(self) -> Element:
        sign_in, problem = self.app.opened.lichess.sign_in, ""
        if self.route.answer:
            try:
                await sign_in.finish(self.route.answer)
            except SiteError as error:
                problem = str(error)
        self._account = account = sign_in.account
        self._about = el("div")
        self.scope.watch(sign_in.changed, self._account_changed)
        parts = self._signed_in(account) if account else [SignInCard(sign_in, problem).element]
        return el("div.page", el("h1", "Play on Lichess"), *parts, self._watching())

    def _account_changed(self) -> None:
        account = self.app.opened.lichess.account
        if account and self._account:
            self._draw_account(account)
        elif account and (id := self.app.fair_play.live_game):
            self.app.go(routes.LichessGame(id))
        else:
            self.app.go(routes.Lichess())

    def _signed_in(self, account: Account) -> list[Element]:
        self._lobby = lobby = LobbyController(self.app, self.scope)
        self._lists, self._listed = el("div.stack"), object()
        self._message = el("p.note", role="alert")
        self._waiting_text = el("p.waiting", role="status")
        self._cancel = button("Cancel", lobby.cancel)
        self._waiting = el("div.lichess-waiting", self._waiting_text, self._cancel)
        self._form = wish_form(lobby, self.app.profile.document("lichess-wish"))
        self.scope.watch(lobby.changed, self._draw)
        self.scope.watch(lobby.game_found, lambda id: self.app.go(routes.LichessGame(id)))
        self._draw_account(account)
        self._draw()
        if self.route.seek:
            lobby.seek(self.route.seek)
        return [
            self._about,
            self._lists,
            el("section.card", el("h2", "New game"), self._message, self._waiting, self._form),
        ]

    def _draw_account(self, account: Account) -> None:
        release(self._about)
        fill(
            self._about,
            account_card(
                account,
                button(
                    "Sign out", partial(sign_out, self.app, self.app.opened.lichess.sign_in), style="quiet"
                ),
            ),
        )

    def _draw(self) -> None:
        lobby, waiting, had_focus = self._lobby, self._lobby.waiting, self._form.matches(":focus-within")
        set_text(self._message, message := lobby.message or str(lobby.stream.problem or ""))
        self._message.hidden, self._waiting.hidden, self._form.hidden = (
            not message,
            not waiting,
            bool(waiting),
        )
        if waiting:
            terms = f"{waiting.wish.pace}, {'rated' if waiting.wish.is_rated else 'casual'}"
            set_text(self._waiting_text, f"Waiting for {waiting.opponent or 'an opponent'}: {terms}…")
            if had_focus:
                self._cancel.focus()
        games, challenges = lobby.games, lobby.challenges
        self._lists.hidden = not (games or challenges)
        if (games, challenges) != self._listed:
            self._listed = games, challenges
            release(self._lists)
            fill(
                self._lists,
                el("section.card", el("h2", "Challenges"), *map(self._challenge, challenges))
                if challenges
                else None,
                el("section.card", el("h2", "Your games"), el("div.friend-games", *map(_game, games)))
                if games
                else None,
            )

    def _challenge(self, challenge: Challenge) -> Element:
        answer = partial(self._lobby.answer, challenge)
        who = f"{challenge.other} ({challenge.rating})" if challenge.rating else challenge.other
        terms = [str(challenge.pace), "Rated" if challenge.is_rated else "Casual"]
        terms += [] if challenge.is_playable else ["Only on lichess.org"]
        can_accept = challenge.is_playable and not challenge.is_own
        return el(
            "div.question",
            el(
                "p",
                f"You challenged {who}" if challenge.is_own else f"{who} challenges you",
                el("span.muted.terms", " · ".join(terms)),
            ),
            button("Accept", partial(answer, accept=True), style="primary") if can_accept else None,
            button("Withdraw" if challenge.is_own else "Decline", partial(answer, accept=False)),
        )

    def _watching(self) -> Element:
        box = el(
            "input", type="text", placeholder="https://lichess.org/…", required=True, autocapitalize="off"
        )
        problem = el(
            "p.note.problem",
            "A game's link looks like https://lichess.org/AbCd1234.",
            role="alert",
            hidden=True,
        )

        def submit(event: Event) -> None:
            event.preventDefault()
            if id := game_id_in(box.value):
                self.app.go(routes.Watch(id))
            else:
                problem.hidden = False

        by_link = el(
            "div.with-button", field("Or a game's link", box), el("button.button", "Watch", type="submit")
        )
        return el(
            "section.card",
            el("h2", "Watch"),
            el("p.muted", "This needs no sign-in. Lichess sees only that someone is watching."),
            el("div.row", el("a.button", icon("eye"), "Lichess TV", href=routes.Watch().link)),
            el("form.paste", by_link, problem, on_submit=submit),
        )


def _game(game: Ongoing) -> Element:
    turn = el("span.tag", "Your move") if game.is_own_turn else el("span.muted", "Their move")
    kind = (
        "Only on lichess.org"
        if not game.is_playable
        else "Playing now"
        if game.is_real_time
        else "Correspondence"
    )
    return el(
        "a", el("b", game.opponent), el("span.muted", kind), turn, href=routes.LichessGame(game.id).link
    )
