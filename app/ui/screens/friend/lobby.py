"""The Play a friend screen: start a game, open a friend's code, or go on with an unfinished game."""

from functools import partial

from app.browser.address import replace_address
from app.browser.dom import Element, Event, el, find, set_text
from app.controllers.friend.invitations import FriendLobby
from app.drawing.sprite import icon
from app.game.game import Origin
from app.peer.invites import Purpose
from app.peer.match_conditions import Seat
from app.store.game_record import Summary
from app.ui import routes
from app.ui.kit.controls import choices, switch
from app.ui.kit.setup_choices import clock_choice, color_choice
from app.ui.screen import Screen
from app.ui.screens.friend.handshake import Invitation
from app.ui.screens.friend.parts import name_field
from app.ui.screens.friend.received_codes import open_code, open_match
from app.ui.screens.friend.sharing import paste_form

_WAYS = {"live": "Live", "link": "By link"}
_EXPLANATIONS = {
    "live": "You are both at your devices, on the same network. You swap two codes, and the game begins.",
    "link": "Works on any network, and at any pace. After each move you send a link by any messenger.",
}


class FriendScreen(Screen[routes.Friend]):
    async def build(self) -> Element:
        self._lobby = FriendLobby(self.app)
        self._way = "link" if self.route.by_link else "live"
        self._paste = paste_form("Invite or game link", "Open", partial(open_code, self.app))
        self.on_entering(self._arrive)
        return el(
            "div.page.wide",
            el("h1", "Play a friend"),
            el(
                "p",
                "On another device, with no account and no server. You only need a way to send a message.",
            ),
            _unfinished(await self._lobby.unfinished()),
            el(
                "div.friend-ways",
                el("section.card", el("h2", "Got a link or a code?"), self._paste),
                el("section.card", el("h2", "Start a game"), self._form()),
            ),
        )

    def _arrive(self) -> None:
        box = find(self._paste, "input")
        if self.route.to_paste:
            box.focus()
        elif self.route.code:
            replace_address(routes.Friend().address)  # so that going back does not open it again
            box.value = self.route.code
            self._paste.requestSubmit()

    def _form(self) -> Element:
        explanation = el("p.muted")
        live_only = el(
            "fieldset.stack",
            clock_choice(self._lobby.setup),
            switch("Rated, if your friend agrees", False, partial(setattr, self._lobby, "is_rated")),
        )
        start = el("button.button.primary", type="submit")

        def choose_way(way: str) -> None:
            self._way = way
            live_only.hidden = live_only.disabled = way != "live"
            set_text(explanation, _EXPLANATIONS[way])
            set_text(start, "Create invite" if way == "live" else "Start game")

        choose_way(self._way)
        ways = choices(
            "How", _WAYS, self._way, choose_way, picture=lambda way: icon("link" if way == "link" else "play")
        )
        return el(
            "form.stack",
            el("div.explained", ways, explanation),
            name_field(self.app),
            color_choice(self._lobby.setup),
            live_only,
            el("div.row", start),
            on_submit=self._start,
        )

    def _start(self, event: Event) -> None:
        event.preventDefault()
        if self._way == "live":
            self.scope.run(self._invite())
        else:
            self.app.go(routes.Link(self._lobby.start_by_link().id))

    async def _invite(self) -> None:
        if connected := await Invitation(
            self.app, Purpose.PLAY, Seat.HOST, self._lobby.live_terms()
        ).complete():
            open_match(self.app, connected, Seat.HOST)


def _unfinished(games: list[Summary]) -> Element | None:
    rows = el("div.friend-games", *map(_row, games))
    return el("section.card", el("h2", "Unfinished games"), rows) if games else None


def _row(game: Summary) -> Element:
    friend = game.white if game.white.remote else game.black
    is_live = game.origin is Origin.LIVE
    own_turn = (game.plies % 2 == 0) == game.black.remote
    details = (
        "Live" if is_live else "By link",
        f"move {game.plies // 2 + 1}",
        "your turn" if own_turn else "their turn",
    )
    return el(
        "a",
        icon("play" if is_live else "link"),
        el("b", friend.name),
        el("span.muted", " · ".join(details)),
        href=(routes.Live if is_live else routes.Link)(game.id).link,
    )
