"""A live game with a friend, for a player or a spectator. It offers no help."""

import enum
from collections.abc import Sequence

import chess

from app.controllers.board.game import Action, GameController, StandingOffer
from app.controllers.lasting.live_match import LiveMatch
from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope
from app.peer.actions import Offer, Verb

_OFFERS = {
    Action.ASK_TAKEBACK: Offer.TAKEBACK,
    Action.OFFER_DRAW: Offer.DRAW,
    Action.OFFER_REMATCH: Offer.REMATCH,
}
_DECLINED = {
    Offer.DRAW: "{name} declines the draw.",
    Offer.TAKEBACK: "{name} declines the takeback.",
    Offer.REMATCH: "{name} declines the rematch.",
}


class Contact(enum.Enum):
    """The state of the connection."""

    GOOD = enum.auto()
    CLOCK_DOUBTED = enum.auto()
    CONNECTING = enum.auto()
    INTERRUPTED = enum.auto()  # it may heal by itself
    GONE = enum.auto()
    PLAYERS_APART = enum.auto()  # as a spectator sees it
    COPIES_DIFFER = enum.auto()


class LiveController(GameController):
    def __init__(self, services: Services, scope: Scope, match: LiveMatch) -> None:
        super().__init__(services, match.game)
        self.match = match
        self.rematch_began: Signal[[]] = Signal()  # `match.game` is now another
        self._heard = len(match.session.match.actions)
        match.is_on_screen = True
        scope.watch(match.changed, self._follow)
        scope.on_close(self._left)
        self._show()

    @property
    def contact(self) -> Contact:
        match, partner = self.match, self.match.session.partner
        if partner and partner.differs:
            return Contact.COPIES_DIFFER
        if match.is_connected:
            return Contact.CLOCK_DOUBTED if match.session.doubts_clock else Contact.GOOD
        if match.is_connecting:
            return Contact.CONNECTING
        if partner is None:
            return Contact.GONE
        return Contact.PLAYERS_APART if match.session.seat is None and partner.paused else Contact.INTERRUPTED

    @property
    def is_running(self) -> bool:
        """Whether leaving would break off a game of one's own."""
        return self._accepts_moves and not self.game.result

    @property
    def actions(self) -> Sequence[Action]:
        return (*_OFFERS, Action.RESIGN, Action.CLAIM_DRAW) if self.match.session.seat else ()

    def can(self, action: Action) -> bool:
        session = self.match.session
        if session.seat is None or not self.match.is_connected:
            return False
        if action in _OFFERS:
            return session.shown.round.can_offer(session.seat, _OFFERS[action])
        if action is Action.RESIGN:
            return session.shown.round.result is None
        return action is Action.CLAIM_DRAW and self.game.claimable_draw() is not None

    def act(self, action: Action, side: chess.Color) -> None:
        if action in _OFFERS and self.can(action):
            self.match.act(Verb.OFFER, _OFFERS[action])
        elif self.can(action):
            self.match.act(Verb.RESIGN if action is Action.RESIGN else Verb.CLAIM)

    def play(self, move: chess.Move) -> None:
        self.match.act(Verb.MOVE, move.uci())

    @property
    def offers(self) -> Sequence[StandingOffer]:
        session = self.match.session
        played = session.shown.round
        return [
            StandingOffer(
                action, played.color(made.seat), self._accepts_moves and made.seat is not session.seat
            )
            for action, offer in _OFFERS.items()
            if (made := played.offers.get(offer))
        ]

    def answer(self, offer: Action, *, accept: bool) -> None:
        self.match.act(Verb.ACCEPT if accept else Verb.DECLINE, _OFFERS[offer])

    @property
    def _accepts_moves(self) -> bool:
        return self.match.session.seat is not None and self.match.is_connected

    def _follow(self) -> None:
        if self.match.game is not self.game:
            self.rematch_began.emit()
            return
        session = self.match.session
        news, self._heard = session.match.actions[self._heard :], len(session.match.actions)
        for action in news:
            if session.seat and action.seat is not session.seat and action.verb is Verb.DECLINE:
                name = session.match.terms.person(action.seat).name
                self.services.say(_DECLINED[Offer(action.subject)].format(name=name))
        self._show()

    def _left(self) -> None:
        self.match.is_on_screen = False
        if self.is_running and self.match.game is self.game:
            self.match.remind("Your live game goes on, and so does its clock.")
