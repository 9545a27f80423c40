"""Messages over a channel that may drop, repeat and delay them, to someone who may send anything.

There is one kind of message, and each says all that its receiver needs. So nothing is ever acknowledged or
asked for again: whatever is lost, the next message makes up for it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from app.peer import fields
from app.peer.actions import MAX_TENTHS, Action
from app.peer.fields import RefusedError

VERSION = 1
HEARTBEAT = 0.5  # seconds between messages when nothing happens
SILENCE = 4.0  # seconds without a round trip, after which the connection counts as lost
MAX_ACTIONS = 100
MAX_CHARACTERS = 8192
BURST = 60
MESSAGES_A_SECOND = 20

_MAX_COUNT = 2**53


@dataclass(frozen=True)
class Message:
    """The sender holds `length` actions. `digest` covers the first `start` of them, and `actions` follow.

    From the host these are history; from the guest, the one it wishes to add. `thinking` is the tenths of a
    second used in the present turn. `paused` tells spectators that the players have lost each other, and
    `differs` that the sender has found the two histories to differ.
    """

    length: int
    start: int
    digest: str
    actions: tuple[Action, ...] = ()
    thinking: int = 0
    paused: bool = False
    differs: bool = False


class Wire:
    """One end of one connection. Times are seconds on a clock that never goes back.

    A message bears the sender's time as its stamp, and echoes the last stamp heard. A recent echo proves that
    both directions work, so a break in either one is noticed at both ends.
    """

    def __init__(self, send: Callable[[str], None], now: float) -> None:
        self._send = send
        self._opened = now
        self._stamp = self._heard = self._echoed = 0
        self._sent_at = -math.inf
        self._allowance, self._allowance_at = float(BURST), now

    @property
    def alive_until(self) -> float:
        return self._opened + self._echoed / 1000 + SILENCE if self._echoed else -math.inf

    def is_starting(self, now: float) -> bool:
        return not self._echoed and now - self._opened < SILENCE

    def is_due(self, now: float) -> bool:
        return now - self._sent_at >= HEARTBEAT

    def send(self, message: Message, now: float) -> None:
        self._stamp = max(self._stamp + 1, round((now - self._opened) * 1000))
        self._sent_at = now
        history = (
            message.length,
            message.start,
            message.digest,
            [each.to_json() for each in message.actions],
        )
        state = (message.thinking, message.paused, message.differs)
        self._send(fields.dump([VERSION, self._stamp, self._heard, *history, *state]))

    def receive(self, text: object, now: float, accept: Callable[[Message], None]) -> None:
        """Hand a well-formed, new message to `accept`. It counts as heard unless RefusedError is raised."""
        self._spend_allowance(now)
        if not isinstance(text, str):
            raise fields.MalformedError
        if len(text) > MAX_CHARACTERS:
            raise RefusedError("It is too long.")
        data = fields.load(text)
        if isinstance(data, list) and data and type(data[0]) is int and data[0] != VERSION:
            raise RefusedError("It comes from another version of Kibitz.")
        version, stamp, echo, length, start, digest, actions, thinking, paused, differs = fields.row(data, 10)
        fields.number(version, VERSION)
        message = Message(
            fields.number(length, _MAX_COUNT),
            fields.number(start, length),
            fields.text(digest, "[0-9a-f]{16}"),
            tuple(map(Action.from_json, fields.items(actions, MAX_ACTIONS))),
            fields.number(thinking, MAX_TENTHS),
            fields.flag(paused),
            fields.flag(differs),
        )
        fields.number(echo, self._stamp)
        if fields.number(stamp, _MAX_COUNT) <= self._heard:
            raise RefusedError("It is repeated, or a later one has overtaken it.")
        accept(message)
        self._heard, self._echoed = stamp, max(self._echoed, echo)

    def _spend_allowance(self, now: float) -> None:
        self._allowance = min(BURST, self._allowance + (now - self._allowance_at) * MESSAGES_A_SECOND)
        self._allowance_at = now
        if self._allowance < 1:
            raise RefusedError("Messages come too often.")
        self._allowance -= 1
