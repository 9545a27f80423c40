"""The rules for one live game. Equal actions in equal order give equal games on every device."""

import copy
from dataclasses import dataclass, field

import chess

from app.game.result import Reason, Result, automatic_result, claimable_draw, timeout_result
from app.peer import fields
from app.peer.actions import Action, Offer, Verb
from app.peer.fields import RefusedError
from app.peer.match_conditions import Seat, Terms


@dataclass
class Round:
    """A match's first game has the `number` 1, and each rematch the next. Times are tenths of a second."""

    terms: Terms
    number: int
    ratings: dict[Seat, int]
    board: chess.Board = field(default_factory=chess.Board)
    spent: list[int] = field(default_factory=list)
    result: Result | None = None
    offers: dict[Offer, Action] = field(default_factory=dict)
    # Each offer can be made once in a position, so that nobody can pester or fill the record with them.
    used_offers: set[tuple[Seat, Offer]] = field(default_factory=set)
    # The players' ratings, once they have agreed on a rematch.
    rematch: dict[Seat, int] | None = None
    # Counts moves and takebacks alike: when it changes, a new turn has begun.
    turns: int = 0

    def copy(self) -> "Round":
        twin = copy.copy(self)
        twin.board, twin.spent = self.board.copy(), self.spent.copy()
        twin.offers, twin.used_offers = self.offers.copy(), self.used_offers.copy()
        return twin

    def color(self, seat: Seat) -> chess.Color:
        return (seat is self.terms.white) == (self.number % 2 == 1)

    def seat(self, color: chess.Color) -> Seat:
        return Seat.HOST if self.color(Seat.HOST) == color else Seat.GUEST

    @property
    def mover(self) -> Seat:
        return self.seat(self.board.turn)

    @property
    def is_running(self) -> bool:
        """Time counts from White's first move until the result."""
        return bool(self.spent) and self.result is None

    def clock(self, color: chess.Color, plies: int | None = None) -> int | None:
        """What a side had left after `plies` moves, by default after the last; None without a clock."""
        control, own = self.terms.clock, self.spent[0 if color else 1 : plies : 2]
        if not control.initial:
            return None
        return round(10 * (control.initial + control.increment * len(own))) - sum(own)

    @property
    def allowance(self) -> int | None:
        """How long the present move may take, by the clock and by the limit for each move."""
        limits = (self.clock(self.board.turn), round(10 * self.terms.clock.per_move) or None)
        return min((limit for limit in limits if limit is not None), default=None)

    def can_offer(self, seat: Seat, offer: Offer) -> bool:
        if (seat, offer) in self.used_offers or (self.result is None) == (offer is Offer.REMATCH):
            return False
        if offer is Offer.TAKEBACK:
            return offer not in self.offers and self._takeback_length(seat) <= len(self.spent)
        return True

    def apply(self, action: Action) -> None:
        """Raises RefusedError, with nothing changed, unless the rules allow this now."""
        if action.verb in (Verb.OFFER, Verb.ACCEPT, Verb.DECLINE):
            self._negotiate(action, fields.choice(action.subject, Offer))
        elif self.result:
            raise RefusedError("The game is over.")
        elif action.verb is Verb.RESIGN:
            self._finish(Result(not self.color(action.seat), Reason.RESIGNATION))
        elif action.verb is Verb.CLAIM:
            if not (reason := claimable_draw(self.board)):
                raise RefusedError("There is no draw to claim.")
            self._finish(Result(None, reason))
        elif action.seat is not self.mover:
            raise RefusedError("It is the other side's turn.")
        elif action.verb is Verb.MOVE:
            self._move(action)
        elif self.terms.clock and self.is_running:
            self._finish(timeout_result(self.board))
        else:
            raise RefusedError("No clock is running.")

    def _move(self, action: Action) -> None:
        move = next((move for move in self.board.legal_moves if move.uci() == action.subject), None)
        if move is None:
            raise RefusedError("The move is not legal.")
        if self.allowance is not None and action.number >= self.allowance:
            raise RefusedError("The move came after the time ran out.")
        self.board.push(move)
        self.spent.append(action.number)
        draw = self.offers.get(Offer.DRAW)
        self._begin_turn()
        if draw and draw.seat is action.seat:  # it stands until the other side has moved
            self.offers[Offer.DRAW] = draw
            self.used_offers.add((action.seat, Offer.DRAW))
        if result := automatic_result(self.board):
            self._finish(result)

    def _negotiate(self, action: Action, offer: Offer) -> None:
        standing = self.offers.get(offer)
        theirs = standing if standing and standing.seat is not action.seat else None
        if action.number > fields.MAX_RATING:
            raise fields.MalformedError
        if action.verb is Verb.OFFER and not self.can_offer(action.seat, offer):
            raise RefusedError("That cannot be offered now.")
        if theirs:  # two offers that cross are an agreement
            del self.offers[offer]
            if action.verb is not Verb.DECLINE:
                self._agree(offer, theirs, action)
        elif action.verb is Verb.OFFER:
            self.offers[offer] = action
            self.used_offers.add((action.seat, offer))
        else:
            raise RefusedError("There is no such offer.")

    def _agree(self, offer: Offer, asked: Action, answer: Action) -> None:
        if offer is Offer.DRAW:
            self._finish(Result(None, Reason.AGREEMENT))
        elif offer is Offer.REMATCH:
            self.rematch = {asked.seat: asked.number, answer.seat: answer.number}
        else:
            for _ in range(self._takeback_length(asked.seat)):
                self.board.pop()
                self.spent.pop()
            self._begin_turn()

    def _takeback_length(self, seat: Seat) -> int:
        return 2 if seat is self.mover else 1

    def _begin_turn(self) -> None:
        self.turns += 1
        self.offers.clear()
        self.used_offers.clear()

    def _finish(self, result: Result) -> None:
        self.result = result
        self.offers.clear()
