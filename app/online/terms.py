"""What two players settle before a live game."""

import enum
from dataclasses import dataclass
from typing import Self

from app.game.clock import TimeControl
from app.online import fields

MAX_INITIAL = 24 * 3600
MAX_INCREMENT = 3600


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
    """The clock is in whole seconds, and an `initial` of 0 means none."""

    id: str
    host: Person
    guest: Person
    white: Seat = Seat.HOST
    initial: int = 0
    increment: int = 0
    rated: bool = False

    def person(self, seat: Seat) -> Person:
        return self.host if seat is Seat.HOST else self.guest

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.initial, self.increment)

    def to_json(self) -> list[object]:
        people = (self.host.to_json(), self.guest.to_json())
        return [self.id, *people, self.white, self.initial, self.increment, self.rated]

    @classmethod
    def from_json(cls, value: object) -> Self:
        identifier, host, guest, white, initial, increment, rated = fields.row(value, 7)
        return cls(
            fields.identifier(identifier),
            Person.from_json(host),
            Person.from_json(guest),
            fields.choice(white, Seat),
            fields.number(initial, MAX_INITIAL),
            fields.number(increment, MAX_INCREMENT),
            fields.flag(rated),
        )
