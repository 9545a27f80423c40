"""One device's part in a live match: the protocol's state machine.

The host puts all actions in order, which settles those that cross, such as a resignation and a mate. That is
its only power: the guest checks each action against the rules, and takes none in its own name that it did not
ask for. Times are seconds on a clock that never goes back.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from app.peer.actions import MAX_TENTHS, Action, Offer, Verb
from app.peer.fields import RefusedError
from app.peer.match import Match
from app.peer.match_conditions import Seat
from app.peer.wire import MAX_ACTIONS, SILENCE, Message, Wire

# The other side's account of its time replaces ours when they are this many seconds apart.
_CLOCK_TOLERANCE = 0.3
# No delay in the network explains more seconds than this missing from the other side's account.
_CLOCK_DOUBT = 3 * SILENCE


@dataclass(eq=False)
class Peer:
    """The far end of a connection. `seat` is None for a spectator. It is known to hold `length` actions."""

    wire: Wire
    seat: Seat | None
    length: int = 0
    paused: bool = False
    differs: bool = False
    refusal: str = ""  # why its last refused message was refused


class Session:
    """`seat` is None for a spectator. Call `tick` several times a second.

    `match` is settled. `shown` is the match with the guest's `pending` actions, which the host has yet to
    confirm. `on_change` is called after either changes and before anything is sent, so that it can save them.
    """

    def __init__(self, match: Match, seat: Seat | None, now: float) -> None:
        self.match = self.shown = match
        self.seat = seat
        self.pending: list[Action] = []
        self.thinking = 0.0  # seconds used in the present turn
        self.doubts_clock = False
        self.partner: Peer | None = None
        self.spectators: list[Peer] = []
        self.on_change: Callable[[], None] = lambda: None
        self._watched = 0.0  # seconds of the present turn by our own count alone
        self._counted_until = now

    def restore(self, pending: list[Action], thinking: float) -> None:
        """Take up what was under way when the page closed."""
        self._show(self.match, pending)
        self.thinking = self._watched = thinking

    # Connections

    def connect(self, send: Callable[[str], None], now: float) -> Peer:
        """Start talking to the other player, or as a spectator to the host. This ends any earlier talk."""
        self._count_time(now)
        self.partner = Peer(Wire(send, now), Seat.GUEST if self.seat is Seat.HOST else Seat.HOST)
        return self.partner

    def admit_spectator(self, send: Callable[[str], None], now: float) -> Peer:
        self.spectators.append(Peer(Wire(send, now), None))
        return self.spectators[-1]

    def disconnect(self, peer: Peer, now: float) -> None:
        self._count_time(now)
        if peer is self.partner:
            self.partner = None
        elif peer in self.spectators:
            self.spectators.remove(peer)

    def is_connected(self, now: float) -> bool:
        """While this is false, the clocks stand still and nobody can act."""
        return now < self._connected_until

    @property
    def _connected_until(self) -> float:
        if self.partner is None or self.partner.differs or (self.seat is None and self.partner.paused):
            return -math.inf
        return self.partner.wire.alive_until

    # Events

    def act(self, verb: Verb, subject: str, now: float, *, rating: int = 0) -> None:
        """Do something as this device's player. Raises RefusedError if that is not possible now."""
        if self.seat is None:
            raise RefusedError("Spectators can only watch.")
        self.tick(now)
        if not self.is_connected(now):
            raise RefusedError("The game is paused until the connection is back.")
        self._add(Action(self.seat, verb, subject, self._tenths if verb is Verb.MOVE else rating), now)

    def tick(self, now: float) -> None:
        self._count_time(now)
        game = self.shown.round
        left = game.allowance
        if game.is_running and game.mover is self.seat and left is not None and self._tenths >= left:
            self._add(Action(game.mover, Verb.FLAG), now)
        for peer in self._peers:
            if peer.wire.is_due(now):
                self._send(peer, now)

    def receive(self, peer: Peer, text: object, now: float) -> bool:
        """Take in a message, and say whether it was accepted. A refused one changes nothing."""
        if peer not in self._peers:
            return False
        self._count_time(now)
        settled, known, was_alive = len(self.match.actions), peer.length, now < peer.wire.alive_until
        try:
            peer.wire.receive(text, now, lambda message: self._accept(peer, message))
        except RefusedError as refusal:
            peer.refusal = str(refusal)
            return False
        if len(self.match.actions) > settled:
            self._announce(now)
        elif known < peer.length < settled or (not was_alive and now < peer.wire.alive_until):
            self._send(peer, now)  # it is catching up, or waiting to hear that we are here
        return True

    # Receiving

    def _accept(self, peer: Peer, message: Message) -> None:
        if peer.differs or message.differs or not self._shares_history(message):
            peer.differs = True
            return
        if self.seat is Seat.HOST:
            self._consider(peer, message)
        else:
            self._follow(peer, message)
        peer.length = message.start if self.seat is Seat.HOST else message.length
        peer.paused = message.paused
        if peer is self.partner and message.start == message.length == len(self.shown.actions):
            self._compare_clocks(message.thinking / 10)

    def _shares_history(self, message: Message) -> bool:
        held = self.match.actions
        if message.start > len(held) or message.digest != self.match.digests[message.start]:
            return False
        # Only the host can be ahead. What it repeats must be what we hold.
        repeated = zip(held[message.start :], message.actions, strict=False)
        return self.seat is Seat.HOST or (message.length >= len(held) and all(a == b for a, b in repeated))

    def _consider(self, peer: Peer, message: Message) -> None:
        if message.actions and [action.seat for action in message.actions] != [peer.seat]:
            raise RefusedError("It acts for someone else.")
        # If the match has moved on, the guest learns of that first, and asks again if it still wants to.
        if message.actions and message.start == len(self.match.actions):
            self._advance(message.actions[0])

    def _follow(self, peer: Peer, message: Message) -> None:
        news = message.actions[len(self.match.actions) - message.start :]
        if not news:
            return
        match, pending = self.match.copy(), self.pending
        for action in news:
            turn = match.turn
            match.apply(action)
            if action.seat is not self.seat:
                pending = _still_wanted(pending, match, turn)
            elif pending[:1] == [action]:
                pending = pending[1:]
            else:
                peer.differs = True  # the host's history has us do something that we never did
                return
        self._show(match, pending)

    def _compare_clocks(self, reported: float) -> None:
        """Each player times their own moves, so that a slow network costs nobody time."""
        if self.shown.round.mover is self.seat:
            return
        if abs(reported - self.thinking) > _CLOCK_TOLERANCE or not self.shown.round.is_running:
            self.thinking = reported
        if self.seat and self.match.terms.clock and self._watched - reported > _CLOCK_DOUBT:
            self.doubts_clock = True

    # Changing the match

    def _add(self, action: Action, now: float) -> None:
        if self.seat is Seat.HOST:
            self._advance(action)
        else:
            self.shown.copy().apply(action)
            self._show(self.match, [*self.pending, action])
        self._announce(now)

    def _advance(self, action: Action) -> None:
        match = self.match.copy()
        match.apply(action)
        self._show(match, [])

    def _show(self, match: Match, pending: list[Action]) -> None:
        shown = match.copy() if pending else match
        for action in pending:
            shown.apply(action)
        if shown.turn != self.shown.turn:
            self.thinking = self._watched = 0
        self.match, self.shown, self.pending = match, shown, pending

    def _count_time(self, now: float) -> None:
        if self.shown.round.is_running:
            passed = max(0, min(now, self._connected_until) - self._counted_until)
            self.thinking += passed
            self._watched += passed
        self._counted_until = now

    @property
    def _tenths(self) -> int:
        return min(int(self.thinking * 10), MAX_TENTHS)

    # Sending

    @property
    def _peers(self) -> list[Peer]:
        return [self.partner, *self.spectators] if self.partner else self.spectators

    def _announce(self, now: float) -> None:
        self.on_change()
        for peer in self._peers:
            self._send(peer, now)

    def _send(self, peer: Peer, now: float) -> None:
        start = peer.length if self.seat is Seat.HOST else len(self.match.actions)
        actions = self.match.actions[start : start + MAX_ACTIONS] + self.pending[:1]
        history = (len(self.shown.actions), start, self.match.digests[start], tuple(actions))
        peer.wire.send(Message(*history, self._tenths, not self.is_connected(now), peer.differs), now)


def _still_wanted(pending: list[Action], match: Match, turn_before: tuple[int, int]) -> list[Action]:
    """Those of the guest's unconfirmed actions that keep their sense after one by the host."""
    trial = match.copy() if pending else match
    kept = []
    for action in pending:
        is_about_position = action.verb in (Verb.MOVE, Verb.FLAG) or action.subject == Offer.TAKEBACK
        if match.round.number == turn_before[0] and (match.turn == turn_before or not is_about_position):
            try:
                trial.apply(action)
            except RefusedError:
                continue
            kept.append(action)
    return kept
