"""What two players settle before a live game."""

import enum
import math
from dataclasses import astuple, dataclass
from typing import Self

from app.game.clock import UNTIMED, TimeControl
from app.peer import fields

MAX_SECONDS = 24 * 3600


class Seat(enum.StrEnum):
    """The host made the first invite. Seats outlast colours, which a rematch swaps."""

    HOST = "host"
    GUEST = "guest"

    @property
    def other(self) -> "Seat":
        return Seat.GUEST if self is Seat.HOST else Seat.HOST


@dataclass(frozen=True)
class Person:
    name: str
    rating: int = 0  # 0 for none

    def __post_init__(self) -> None:
        # Both sides must hold the very same terms, so one's own name is cleaned like the other's.
        object.__setattr__(self, "name", fields.name(self.name))

    def to_json(self) -> list[object]:
        return [self.name, self.rating]

    @classmethod
    def from_json(cls, value: object) -> Self:
        name, rating = fields.row(value, 2)
        return cls(name, fields.number(rating, fields.MAX_RATING))


@dataclass(frozen=True)
class Terms:
    """`white` has White in the first game. The clock is in whole seconds."""

    id: str
    host: Person
    guest: Person
    white: Seat = Seat.HOST
    clock: TimeControl = UNTIMED
    rated: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "clock", TimeControl(*map(math.ceil, astuple(self.clock))))

    def person(self, seat: Seat) -> Person:
        return self.host if seat is Seat.HOST else self.guest

    def to_json(self) -> list[object]:
        people = (self.host.to_json(), self.guest.to_json())
        return [self.id, *people, self.white, list(astuple(self.clock)), self.rated]

    @classmethod
    def from_json(cls, value: object) -> Self:
        identifier, host, guest, white, clock, rated = fields.row(value, 6)
        return cls(
            fields.identifier(identifier),
            Person.from_json(host),
            Person.from_json(guest),
            fields.choice(white, Seat),
            TimeControl(*(fields.number(seconds, MAX_SECONDS) for seconds in fields.row(clock, 3))),
            fields.flag(rated),
        )
