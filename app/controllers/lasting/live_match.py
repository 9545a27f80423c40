"""A live match in this page: it joins the protocol to its connections, the clock and the library.

It outlives its screen, so that a look at Settings does not end the game.
"""

import asyncio
from functools import partial
from typing import Protocol

from app.controllers.device import Device
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.clock import Stopwatch
from app.game.game import Game, Origin
from app.library.library import Library
from app.library.ratings import game_rating, rate_game
from app.peer import live_games
from app.peer.actions import Offer, Verb
from app.peer.fields import RefusedError
from app.peer.session import Peer, Session

_TICK_SECONDS = 0.1


class Channel(Protocol):
    """An open connection to another device. `closed` follows a failure too."""

    received: Signal[[object]]
    closed: Signal[[]]

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


class LiveMatch:
    """`game` mirrors the latest round. A spectator's is not saved."""

    def __init__(self, device: Device, library: Library, session: Session, game: Game | None = None) -> None:
        self._device = device
        self._clock = device.platform.monotonic
        self.library = library
        self.session = session
        self.changed: Signal[[]] = Signal()
        self.is_on_screen = False
        self._number = session.match.round.number
        self.game = game or self._new_game()
        self._connections: dict[Peer, Channel] = {}
        self._ticking = Slot(Scope())
        self._state: object = None
        self._told = len(session.match.actions)
        session.on_change = self._update
        live_games.update_game(self.game, session, self._number)

    @property
    def is_connected(self) -> bool:
        return self.session.is_connected(self._clock())

    @property
    def is_connecting(self) -> bool:
        """The channel has only just opened, so silence is no loss yet."""
        partner = self.session.partner
        return partner is not None and partner.wire.is_starting(self._clock())

    @property
    def spectators(self) -> int:
        return sum(self._clock() < peer.wire.alive_until for peer in self.session.spectators)

    def act(self, verb: Verb, subject: str = "") -> None:
        rating = game_rating(self.library.profile).value if subject == Offer.REMATCH else 0
        try:
            self.session.act(verb, subject, self._clock(), rating=rating)
        except RefusedError as refusal:
            self._device.say(str(refusal))
            self.changed.emit()

    # Connections

    def open(self, connection: Channel) -> None:
        """Play over this connection, in place of any earlier one."""
        if old := self.session.partner:
            self._connections[old].close()
        self._attach(self.session.connect(connection.send, self._clock()), connection)
        self._update()

    def admit_spectator(self, connection: Channel) -> None:
        self._attach(self.session.admit_spectator(connection.send, self._clock()), connection)

    def hang_up(self) -> None:
        for connection in list(self._connections.values()):
            connection.close()

    def _attach(self, peer: Peer, connection: Channel) -> None:
        self._connections[peer] = connection
        connection.received.connect(lambda text: self.session.receive(peer, text, self._clock()))
        connection.closed.connect(partial(self._detach, peer))
        if not self._ticking.is_busy:
            self._ticking.start(self._tick())

    def _detach(self, peer: Peer) -> None:
        del self._connections[peer]
        self.session.disconnect(peer, self._clock())
        self._notice_state()

    async def _tick(self) -> None:
        listening = Scope()
        listening.watch(self._device.page_closing, self.hang_up)
        listening.watch(self._device.page_hidden, self._save)
        while self._connections:
            self.session.tick(self._clock())
            self._notice_state()
            await asyncio.sleep(_TICK_SECONDS)
        listening.close()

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
        self.game.move_timer = Stopwatch(self.session.thinking, self._device.now() if runs else None)

    def _update(self) -> None:
        self._mirror()
        while self._number < self.session.match.round.number:
            self.game.extras.pop(live_games.EXTRA, None)  # the match is kept with its latest game only
            if self.session.seat:
                self.library.save(self.game)
            self._number += 1
            self.game = self._new_game()
            self._mirror()
        self._save()
        self._set_timer()
        self.changed.emit()
        self._tell_news()

    def _mirror(self) -> None:
        live_games.update_game(self.game, self.session, self._number)
        rate_game(self.game, self._device.store)

    def _tell_news(self) -> None:
        actions = self.session.match.actions
        is_new, self._told = len(actions) > self._told, len(actions)
        if is_new and self.session.seat and not self.is_on_screen:
            offer = actions[-1].verb is Verb.OFFER and f"Your friend offers a {actions[-1].subject}."
            self.remind(
                offer or ("Your live game has ended." if self.game.result else "Your live game has moved on.")
            )

    def remind(self, text: str) -> None:
        self._device.game_calls.emit(Origin.LIVE, self.game.id, text)

    def _new_game(self) -> Game:
        played = self.session.match.rounds[self._number - 1]
        return live_games.new_game(played, self.session.seat, self.library.profile.id, self._device.now())

    def _save(self) -> None:
        """Only what is new: a page left behind must not write over the tab that resumed the game."""
        before = self.game.extras.get(live_games.EXTRA)
        if self.session.seat:
            live_games.remember(self.game, self.session)
            if self.game.extras[live_games.EXTRA] != before:
                self.library.save(self.game)
