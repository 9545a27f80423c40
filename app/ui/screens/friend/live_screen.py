"""The screen of a live game, for a player or a spectator."""

import weakref

from app.browser.address import replace_address
from app.browser.dom import Element, el, set_text
from app.controllers.board.game import Action
from app.controllers.friend.invitations import match_of
from app.controllers.friend.live import Contact, LiveController
from app.controllers.lasting.live_match import LiveMatch
from app.core import tasks
from app.peer.fields import RefusedError
from app.peer.invites import Purpose
from app.peer.match_conditions import Seat
from app.ui import routes
from app.ui.kit.controls import button
from app.ui.kit.dialogs import confirm
from app.ui.kit.game_controls import GameControls
from app.ui.kit.opening_label import opening_of
from app.ui.screen import Screen
from app.ui.screens.friend.handshake import Invitation
from app.ui.screens.friend.parts import ending, missing_game

_FOR_ANYONE = {
    Contact.GOOD: "",
    Contact.CLOCK_DOUBTED: "{other}'s clock counts less time than has passed here.",
    Contact.CONNECTING: "Connecting…",
    Contact.PLAYERS_APART: "The players have lost their connection. The game is paused.",
    Contact.COPIES_DIFFER: (
        "Your copy of this game differs from {other}'s, so it cannot go on. "
        "Neither copy was changed. An older backup can cause this."
    ),
}
_FOR_A_PLAYER = {
    Contact.INTERRUPTED: "The connection to {other} is lost. {paused} A short break heals by itself.",
    Contact.GONE: "Not connected to {other}. {paused} To go on, one of you sends a new invite.",
}
_FOR_A_SPECTATOR = "The connection to {other} is lost. If it does not come back, ask for a new invite."
_AFTER_THE_GAME = "You are no longer connected to {other}. For a rematch, one of you sends a new invite."

# An invite to watch waits for its reply while the game goes on, through rematches and other screens.
_spectator_invitations: weakref.WeakKeyDictionary[LiveMatch, Invitation] = weakref.WeakKeyDictionary()


class LiveScreen(Screen[routes.Live]):
    """The game is the latest of its match."""

    async def build(self) -> Element:
        try:
            match = await match_of(self.app, self.route.id)
        except RefusedError as refusal:
            return missing_game(str(refusal))
        if match is None:
            return missing_game("It is not in this profile's library. A spectator needs a new invite.")
        self._match: LiveMatch = match
        self._live = live = LiveController(self.app, self.scope, match)
        controls = GameControls(self, live)
        panel, seat = controls.panel, match.session.seat
        if seat is Seat.HOST:
            controls.toolbar.append(
                button("Invite spectator", self._invite_spectator, icon="eye", style="tool")
            )
        self._about, self._contact = el("p.muted"), el("p")
        self._reconnect = el(
            "div.row",
            button("New invite", self._invite_again, style="primary"),
            el("a.button", "Paste an invite", href=routes.Friend(to_paste=True).link),
        )
        self._alert = el("div.connection", self._contact, self._reconnect, role="alert")
        self.scope.watch(live.board.changed, self._draw)
        self.scope.watch(live.rematch_began, self._open_rematch)
        self._draw()
        return panel.with_players(
            el("header.panel-head", el("div", panel.status, self._about), button("Leave", self._hang_up)),
            self._alert,
            controls.questions,
            ending(self, panel, controls.buttons.get(Action.OFFER_REMATCH)),
            opening_of(self, live.board, linked=False),
            panel.moves.element,
            panel.stepper,
            controls.toolbar if seat else None,
        )

    def _open_rematch(self) -> None:
        route = routes.Live(self._match.game.id)
        replace_address(route.address)
        self.app.go(route)

    def _draw(self) -> None:
        match, session, contact = self._match, self._match.session, self._live.contact
        about = [str(match.game.time_control), "Rated" if session.match.terms.rated else "Casual"]
        about += ["You are watching"] if session.seat is None else []
        about += [f"{match.spectators} watching"] if match.spectators else []
        set_text(self._about, " · ".join(about))
        if contact in _FOR_ANYONE:
            template = _FOR_ANYONE[contact]
        elif session.seat is None:
            template = _FOR_A_SPECTATOR
        else:
            template = _AFTER_THE_GAME if match.game.result else _FOR_A_PLAYER[contact]
        other = session.match.terms.person(session.seat.other if session.seat else Seat.HOST).name
        paused = "The clocks are paused." if match.game.time_control else "The game is paused."
        set_text(self._contact, template.format(other=other, paused=paused))
        self._alert.hidden = contact is Contact.GOOD
        self._reconnect.hidden = contact not in _FOR_A_PLAYER or session.seat is None

    async def _invite_again(self) -> None:
        session = self._match.session
        assert session.seat
        if connected := await Invitation(
            self.app, Purpose.RESUME, session.seat, session.match.terms
        ).complete():
            self._match.open(connected.connection)

    async def _invite_spectator(self) -> None:
        """The clocks may be running, so the dialog can be put away until the reply is there."""
        match = self._match
        invitation = _spectator_invitations.get(match)
        if invitation is None or invitation.has_failed:
            if invitation:
                invitation.cancel()
            invitation = Invitation(self.app, Purpose.WATCH, Seat.HOST, match.session.match.terms)
            _spectator_invitations[match] = invitation
            tasks.spawn(_admit(match, invitation))
        await invitation.show("Back to the game")

    async def _hang_up(self) -> None:
        text = "The clocks will pause. The game stays in Games, and a new invite resumes it."
        if not self._live.is_running or await confirm("Leave this game?", text, "Leave"):
            self._match.hang_up()
            self.app.go(routes.Friend())


async def _admit(match: LiveMatch, invitation: Invitation) -> None:
    if connected := await invitation.outcome():
        del _spectator_invitations[match]
        match.admit_spectator(connected.connection)
