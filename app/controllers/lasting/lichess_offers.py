"""Draw offers and take-backs in a game on Lichess, whose stream tells of no refusal."""

import asyncio
from collections.abc import Awaitable, Callable

import chess

from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.sites.lichess_play.server_game import ServerGame, is_over

KINDS = ("draw", "takeback")
_ECHO_SECONDS = 2
_FIRST_LOOK_SECONDS = 4
_NOT_PASSED_ON = {
    "draw": "Lichess did not pass on your offer. It allows one in ten moves, and none against its computer.",
    "takeback": "Lichess did not pass on your request. Take-backs may be switched off for this game.",
}


class Offers:
    """`post` says whether Lichess took the request. `read_afresh` returns with a new state."""

    def __init__(
        self,
        server: Callable[[], ServerGame],
        post: Callable[[str], Awaitable[bool]],
        read_afresh: Callable[[], Awaitable[None]],
        say: Callable[[str], object],
        scope: Scope,
    ) -> None:
        self._server, self._post, self._read_afresh, self._say = server, post, read_afresh, say
        self._scope = scope
        self._watching = Slot(scope)
        self._answered: set[tuple[chess.Color, str]] = set()
        self._unseen: set[str] = set()  # own ones that the stream has yet to show
        self.changed: Signal[[]] = Signal()

    def stands(self, color: chess.Color, what: str) -> bool:
        is_open = (color, what) not in self._answered and not is_over(self._server().data)
        return is_open and self._server().offers(color, what)

    def can_make(self, color: chess.Color, what: str) -> bool:
        return what not in self._unseen and not self.stands(color, what)

    def make(self, color: chess.Color, what: str) -> None:
        async def make() -> None:
            if await self._post(f"{what}/yes"):
                await asyncio.sleep(_ECHO_SECONDS)
                if what in self._unseen and not is_over(self._server().data):
                    await self._read_afresh()
                if what in self._unseen and not is_over(self._server().data):
                    self._say(_NOT_PASSED_ON[what])
            self._unseen.discard(what)
            self.changed.emit()

        if self.stands(not color, what):
            self.answer(not color, what, accept=True)
        else:
            self._unseen.add(what)
            self._scope.run(make())
            self.changed.emit()

    def answer(self, color: chess.Color, what: str, *, accept: bool) -> None:
        """To the offer that `color` has made. If that is gone, a "yes" would make one."""

        async def answer() -> None:
            await self._post(f"{what}/{'yes' if accept else 'no'}")
            await self._read_afresh()
            self._answered.discard((color, what))
            self.changed.emit()

        if self.stands(color, what):
            self._answered.add((color, what))
            self._scope.run(answer())
            self.changed.emit()

    def follow(self, own: chess.Color) -> None:
        """After each new state."""
        if standing := {what for what in KINDS if self.stands(own, what)}:
            self._unseen -= standing
            if not self._watching.is_busy:
                self._watching.start(self._look_for_a_refusal(own))

    async def _look_for_a_refusal(self, own: chess.Color) -> None:
        seconds = _FIRST_LOOK_SECONDS
        await asyncio.sleep(seconds)
        while self.stands(own, "draw"):
            await self._read_afresh()
            await asyncio.sleep(seconds := 2 * seconds)
