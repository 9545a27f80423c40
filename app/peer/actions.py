"""Everything that a player can do in a live game."""

import enum
from dataclasses import dataclass
from typing import Self

from app.peer import fields
from app.peer.match_conditions import Seat

MAX_TENTHS = 10**8


class Verb(enum.StrEnum):
    MOVE = "move"
    RESIGN = "resign"
    CLAIM = "claim"  # a draw by repetition or by the 50-move rule
    FLAG = "flag"  # one's own time has run out
    OFFER = "offer"
    ACCEPT = "accept"
    DECLINE = "decline"


class Offer(enum.StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


@dataclass(frozen=True)
class Action:
    """For a move, `subject` is its UCI and `number` the tenths of a second spent on it.

    For an offer and its answer, `subject` is the `Offer`. With a rematch, `number` is the player's rating.
    """

    seat: Seat
    verb: Verb
    subject: str = ""
    number: int = 0

    def to_json(self) -> list[object]:
        return [self.seat, self.verb, self.subject, self.number]

    @classmethod
    def from_json(cls, value: object) -> Self:
        seat, verb, subject, number = fields.row(value, 4)
        return cls(
            fields.choice(seat, Seat),
            fields.choice(verb, Verb),
            fields.text(subject, "[a-z1-8]{0,8}"),
            fields.number(number, MAX_TENTHS),
        )
