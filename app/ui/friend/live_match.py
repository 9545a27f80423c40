"""A live match in this page: it joins the protocol to its connections, the clock and the library.

It outlives its screen, so that a look at Settings does not end the game.
"""

import asyncio
import time
from functools import partial
from typing import Any

from app.browser import tasks
from app.browser.dom import document, listen, window
from app.browser.webrtc import Connection
from app.events import Signal
from app.game.clock import Stopwatch
from app.game.game import Game
from app.online import saved
from app.online.actions import Offer, Verb
from app.online.fields import RefusedError
from app.online.invites import Purpose
from app.online.match import Match
from app.online.session import Peer, Session
from app.online.terms import Seat
from app.train.rating import game_rating, rate_game
from app.ui.context import App
from app.ui.friend.handshake import Connected, Invitation
from app.ui.kit.notices import toast

_TICK_SECONDS = 0.1

_matches: list["LiveMatch"] = []


class LiveMatch:
    """`game` mirrors the latest round. A spectator's is not saved."""

    def __init__(self, app: App, session: Session, game: Game | None = None) -> None:
        self._app = app
        self.profile = app.profile
        self.session = session
        self.changed: Signal[[]] = Signal()
        self.is_on_screen = False
        self._number = session.match.round.number
        self.game = game or self._new_game()
        self._connections: dict[Peer, Connection] = {}
        self._ticking: asyncio.Task[Any] | None = None
        self._spectator_invitation: Invitation | None = None
        self._state: object = None
        self._told = len(session.match.actions)
        session.on_change = self._update
        saved.update_game(self.game, session, self._number)
        _matches.append(self)

    @property
    def is_connected(self) -> bool:
        return self.session.is_connected(time.monotonic())

    @property
    def is_connecting(self) -> bool:
        """The channel has only just opened, so silence is no loss yet."""
        partner = self.session.partner
        return partner is not None and partner.wire.is_starting(time.monotonic())

    @property
    def spectators(self) -> int:
        return sum(time.monotonic() < peer.wire.alive_until for peer in self.session.spectators)

    def act(self, verb: Verb, subject: str = "") -> None:
        rating = game_rating(self.profile).value if subject == Offer.REMATCH else 0
        try:
            self.session.act(verb, subject, time.monotonic(), rating=rating)
        except RefusedError as refusal:
            toast(str(refusal))
            self.changed.emit()

    # Connections

    def open(self, connection: Connection) -> None:
        """Play over this connection, in place of any earlier one, and show the game."""
        if old := self.session.partner:
            self._connections[old].close()
        self._attach(self.session.connect(connection.send, time.monotonic()), connection)
        self._update()
        self._show()

    async def invite_spectator(self) -> None:
        """The clocks may be running, so the dialog can be put away until the reply is there."""
        invitation = self._spectator_invitation
        if invitation is None or invitation.has_failed:
            if invitation:
                invitation.cancel()
            invitation = Invitation(self._app, Purpose.WATCH, Seat.HOST, self.session.match.terms)
            self._spectator_invitation = invitation
            tasks.spawn(self._admit(invitation))
        await invitation.show("Back to the game")

    def hang_up(self) -> None:
        for connection in list(self._connections.values()):
            connection.close()

    async def _admit(self, invitation: Invitation) -> None:
        if connected := await invitation.outcome():
            self._spectator_invitation = None
            peer = self.session.admit_spectator(connected.connection.send, time.monotonic())
            self._attach(peer, connected.connection)

    def _attach(self, peer: Peer, connection: Connection) -> None:
        self._connections[peer] = connection
        connection.received.connect(lambda text: self.session.receive(peer, text, time.monotonic()))
        connection.closed.connect(partial(self._detach, peer))
        if self._ticking is None or self._ticking.done():
            self._ticking = tasks.spawn(self._tick())

    def _detach(self, peer: Peer) -> None:
        del self._connections[peer]
        self.session.disconnect(peer, time.monotonic())
        self._notice_state()

    async def _tick(self) -> None:
        stops = (
            listen(window, "pagehide", lambda _: self.hang_up()),
            # A phone may end a hidden page without warning.
            listen(document, "visibilitychange", lambda _: self._save()),
        )
        while self._connections:
            self.session.tick(time.monotonic())
            self._notice_state()
            await asyncio.sleep(_TICK_SECONDS)
        for stop in stops:
            stop()

    # The game

    def _notice_state(self) -> None:
        session, partner = self.session, self.session.partner
        state = (
            self.is_connected,
            partner and (partner.differs, partner.paused, self.is_connecting),
            session.doubts_clock,
        )
        if (state, self.spectators) != self._state:
            self._state = state, self.spectators
            self._update()
        self._set_timer()

    def _set_timer(self) -> None:
        runs = self.is_connected and self.session.shown.round.is_running
        self.game.move_timer = Stopwatch(self.session.thinking, self._app.now() if runs else None)

    def _update(self) -> None:
        self._mirror()
        while self._number < self.session.match.round.number:
            self.game.extras.pop(saved.EXTRA, None)  # the match is kept with its latest game only
            if self.session.seat:
                self.profile.library.save(self.game)
            self._number += 1
            self.game = self._new_game()
            self._mirror()
        self._save()
        self._set_timer()
        self.changed.emit()
        self._tell_news()

    def _mirror(self) -> None:
        saved.update_game(self.game, self.session, self._number)
        rate_game(self.game, self._app.store)

    def _tell_news(self) -> None:
        actions = self.session.match.actions
        is_new, self._told = len(actions) > self._told, len(actions)
        if is_new and self.session.seat and not self.is_on_screen:
            offer = actions[-1].verb is Verb.OFFER and f"Your friend offers a {actions[-1].subject}."
            self.remind(
                offer or ("Your live game has ended." if self.game.result else "Your live game has moved on.")
            )

    def remind(self, text: str) -> None:
        toast(text, action=("Return to it", self._show), seconds=15)

    def _show(self) -> None:
        self._app.go(f"live/{self.game.id}")

    def _new_game(self) -> Game:
        played = self.session.match.rounds[self._number - 1]
        return saved.new_game(played, self.session.seat, self.profile.id, self._app.now())

    def _save(self) -> None:
        """Only what is new: a page left behind must not write over the tab that resumed the game."""
        before = self.game.extras.get(saved.EXTRA)
        if self.session.seat:
            saved.remember(self.game, self.session)
            if self.game.extras[saved.EXTRA] != before:
                self.profile.library.save(self.game)


def begin_match(app: App, connected: Connected, seat: Seat | None) -> None:
    LiveMatch(app, Session(Match(connected.terms), seat, time.monotonic())).open(connected.connection)


def match_of(app: App, game_id: str) -> LiveMatch | None:
    """The match whose latest game this is: running in this page, or else as saved. Raises RefusedError."""
    for match in reversed(_matches):
        if match.profile is app.profile and match.game.id == game_id:
            if match.session.partner or match.session.spectators or match.session.seat is None:
                return match
            _matches.remove(match)  # another tab may have played on since
    game = app.profile.library.load(game_id)
    if game is None or saved.EXTRA not in game.extras:
        return None
    return LiveMatch(app, saved.recall(game, time.monotonic()), game)
