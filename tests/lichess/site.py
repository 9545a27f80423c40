"""The stand-in for Lichess, and tabs that are connected to it."""

import asyncio
import contextlib
from dataclasses import replace

from app.controllers.lichess.game import LichessGameController
from app.sites.http import NetworkError
from app.store.backend import MemoryBackend
from tests.tab import Tab, wait
from tools.stand_in.lichess_board import LichessBoard
from tools.stand_in.server import Reply, in_memory

RAPID = {"clock.limit": "600", "clock.increment": "5", "rated": "true"}
BY_DAYS = {"days": "3"}


class Site(LichessBoard):
    """`mishaps` befall the next requests: a status, or to be "lost" on the way there or "unanswered"."""

    def __init__(self):
        super().__init__("Ada", "Bob")
        self.requests = []
        self.mishaps = []
        self.out_of_reach = ()  # parts of addresses

    async def __call__(self, request):
        self.requests.append(request)
        await asyncio.sleep(0.05)
        if any(part in request.url for part in self.out_of_reach):
            raise NetworkError("out of reach")
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if isinstance(mishap, int):
            return Reply(status=mishap)
        reply = None if mishap == "lost" else await super().__call__(request)
        if mishap:
            raise NetworkError(mishap)
        return reply

    def connect(self, tab, private=None):
        @contextlib.asynccontextmanager
        async def http(request):
            if tab not in tab.backend.tabs:  # a closed page sends nothing
                await asyncio.sleep(10**6)
            async with in_memory(self)(request) as response:
                yield response

        private = MemoryBackend(tab.backend.items) if private is None else private
        tab.platform = replace(tab.platform, http=http, private=private)
        return tab

    async def signed_in(self, name="Ada"):
        tab = self.connect(Tab())
        await tab.opened.lichess.sign_in.use_token(f"lip_{name}", keep=True)
        return tab

    def reloaded(self, tab):
        new = self.connect(tab.reloaded())
        new.platform = replace(new.platform, tabs=tab.platform.tabs)
        for table in tab.opened.lichess._tables.values():
            table.close()
        tab.opened.scope.close()
        return new

    def move(self, game, sans):
        for san in sans.split():
            game.act(game.names[game.board.turn], ["move", game.board.parse_san(san).uci()], {})


async def sit_at(tab, game):
    table = tab.opened.lichess.table(game.id)
    while table.game is None:
        await wait(0.1)
    await wait(0.1)  # for the chat
    return LichessGameController(tab, tab.enter(), table)
