"""A live game and its rematches, as one list of actions that every device replays."""

import hashlib

from app.peer import fields
from app.peer.actions import Action
from app.peer.match_conditions import Seat, Terms
from app.peer.round import Round


class Match:
    """`digests[n]` stands for the terms and the first n actions, so equal digests mean equal histories."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.actions: list[Action] = []
        self.digests = [_digest(terms.to_json())]
        self.rounds = [Round(terms, 1, {seat: terms.person(seat).rating for seat in Seat})]

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def turn(self) -> tuple[int, int]:
        """Changes with every move, takeback and rematch."""
        return self.round.number, self.round.turns

    def copy(self) -> "Match":
        twin = Match(self.terms)
        twin.actions, twin.digests = self.actions.copy(), self.digests.copy()
        twin.rounds = [*self.rounds[:-1], self.round.copy()]
        return twin

    def apply(self, action: Action) -> None:
        """Raises RefusedError, with nothing changed, unless the rules allow this now."""
        self.round.apply(action)
        self.actions.append(action)
        self.digests.append(_digest([self.digests[-1], action.to_json()]))
        if ratings := self.round.rematch:
            self.rounds.append(Round(self.terms, self.round.number + 1, ratings))


def _digest(value: object) -> str:
    return hashlib.blake2s(fields.dump(value).encode(), digest_size=8).hexdigest()
