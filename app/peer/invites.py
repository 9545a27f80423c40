"""The two codes that people carry between their devices, in place of a server: an invite and its reply."""

import dataclasses
import enum
import zlib
from dataclasses import dataclass
from typing import Self

from app.peer import codes, fields
from app.peer.endpoint import Endpoint
from app.peer.fields import RefusedError
from app.peer.match_conditions import Person, Seat, Terms

_MAX_UNPACKED = 8192


class Purpose(enum.StrEnum):
    PLAY = "play"
    RESUME = "resume"
    WATCH = "watch"


@dataclass(frozen=True)
class Invite:
    """In an invite to play, the terms are a proposal that the reply completes."""

    purpose: Purpose
    sender: Seat
    terms: Terms
    endpoint: Endpoint

    @property
    def code(self) -> str:
        data = [self.purpose, self.sender, self.terms.to_json(), self.endpoint.to_json()]
        return codes.encode(codes.Kind.INVITE, _pack(data))

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        purpose, sender, terms, endpoint = fields.row(_unpack(payload), 4)
        invite = cls(
            fields.choice(purpose, Purpose),
            fields.choice(sender, Seat),
            Terms.from_json(terms),
            Endpoint.from_json(endpoint),
        )
        if invite.sender is Seat.GUEST and invite.purpose is not Purpose.RESUME:
            raise fields.MalformedError
        return invite

    def reply(self, person: Person, endpoint: Endpoint, *, rated: bool) -> "Reply":
        return Reply(self.endpoint.user, person, rated, endpoint)

    def settle(self, reply: "Reply") -> Terms:
        """The terms that both sides now hold. A game is rated only if both asked for that."""
        if reply.invite != self.endpoint.user:
            raise RefusedError(
                "This reply answers another invite. Send the invite shown here, and use its reply."
            )
        if self.purpose is not Purpose.PLAY:
            return self.terms
        return dataclasses.replace(self.terms, guest=reply.person, rated=self.terms.rated and reply.rated)


@dataclass(frozen=True)
class Reply:
    """`invite` is the user name of the invite's endpoint, which the browser draws anew for each one."""

    invite: str
    person: Person
    rated: bool
    endpoint: Endpoint

    @property
    def code(self) -> str:
        data = [self.invite, self.person.to_json(), self.rated, self.endpoint.to_json()]
        return codes.encode(codes.Kind.REPLY, _pack(data))

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        invite, person, rated, endpoint = fields.row(_unpack(payload), 4)
        return cls(
            fields.text(invite, ".{1,256}"),
            Person.from_json(person),
            fields.flag(rated),
            Endpoint.from_json(endpoint),
        )


def _pack(data: object) -> bytes:
    return zlib.compress(fields.dump(data).encode(), 9, wbits=-15)


def _unpack(payload: bytes) -> object:
    try:
        return fields.load(zlib.decompressobj(wbits=-15).decompress(payload, _MAX_UNPACKED))
    except zlib.error:
        raise fields.MalformedError from None
