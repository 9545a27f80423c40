"""A game on Lichess, on the same protocol as any other. It offers no help."""

import asyncio
from collections.abc import Sequence

import chess

from app.controllers.board.game import Action, GameController, StandingOffer
from app.controllers.lasting.lichess_table import Table
from app.controllers.services import Services
from app.core.tasks import Scope
from app.sites.lichess_play.game_requests import Wish

LONGEST_CHAT_LINE = 140
_OFFERS = {Action.OFFER_DRAW: "draw", Action.ASK_TAKEBACK: "takeback"}
_POSTS = {Action.ABORT: "abort", Action.RESIGN: "resign", Action.CLAIM_VICTORY: "claim-victory"}
_MUTED = "lichess_chat_muted"


class LichessGameController(GameController):
    def __init__(self, services: Services, scope: Scope, table: Table) -> None:
        assert table.game
        super().__init__(services, table.game)
        self.table = table
        self._session = services.profile.document("session")
        table.is_on_screen = True
        scope.watch(table.changed, self._show)
        scope.on_close(self._left)
        scope.run(self._count_down())
        self._show()

    @property
    def actions(self) -> Sequence[Action]:
        claims = Action.CLAIM_VICTORY, Action.CLAIM_DRAW
        return (*_OFFERS, Action.ABORT, Action.RESIGN, *claims) if self.game.local_colors else ()

    @property
    def status(self) -> str:
        return "The game was aborted." if self.table.server.is_aborted else super().status

    @property
    def claim_in(self) -> float | None:
        """While the opponent is gone: the seconds until the game can be claimed."""
        time = None if self.table.is_over else self.table.server.claim_at
        return None if time is None else max(0, time - self.services.now())

    @property
    def first_move_in(self) -> float | None:
        """While a side has yet to move: the seconds until the game is aborted."""
        is_due = len(self.game.plies) < 2 and not (self.table.is_over or self.table.has_move_under_way)
        time = self.table.server.first_move_by if is_due else None
        return None if time is None else max(0, time - self.services.now())

    @property
    def wish_for_another(self) -> Wish | None:
        """None where a stranger cannot be sought at this pace."""
        server = self.table.server
        return Wish(server.pace, server.is_rated) if server.pace.can_be_sought else None

    def can(self, action: Action) -> bool:
        if self.table.is_over or not self.game.local_colors:
            return False
        has_begun = len(self.game.plies) >= 2
        if action in _OFFERS:
            return has_begun and self.table.offers.can_make(self.game.local_colors[0], _OFFERS[action])
        if action in (Action.ABORT, Action.RESIGN):
            return has_begun == (action is Action.RESIGN)
        return self.claim_in == 0 or (action is Action.CLAIM_DRAW and self.game.claimable_draw() is not None)

    def act(self, action: Action, side: chess.Color) -> None:
        if not self.can(action):
            return
        if action is Action.CLAIM_DRAW:  # an offer in a repeated position is a claim
            self.table.post("claim-draw" if self.claim_in == 0 else "draw/yes")
        elif action in _OFFERS:
            self.table.offers.make(side, _OFFERS[action])
        else:
            self.table.post(_POSTS[action])

    def play(self, move: chess.Move) -> None:
        self.table.play(move)

    @property
    def offers(self) -> Sequence[StandingOffer]:
        return [
            StandingOffer(action, color, answerable=self.game.local_colors == (not color,))
            for action, name in _OFFERS.items()
            for color in chess.COLORS
            if self.table.offers.stands(color, name) and not self._is_being_declined(color)
        ]

    def answer(self, offer: Action, *, accept: bool) -> None:
        for each in self.offers:
            if each.action is offer and each.answerable:
                self.table.offers.answer(each.by, _OFFERS[offer], accept=accept)

    def _is_being_declined(self, by: chess.Color) -> bool:
        return self.table.has_move_under_way and by not in self.game.local_colors

    @property
    def is_muted(self) -> bool:
        return bool(self._session.get(_MUTED))

    @property
    def chat(self) -> list[tuple[str, str]]:
        return [] if self.is_muted else self.table.chat

    def mute(self, is_muted: bool) -> None:
        self._session.set(_MUTED, is_muted)
        self.board.refresh()

    def write(self, text: str) -> None:
        if words := " ".join(text.split())[:LONGEST_CHAT_LINE]:
            self.table.post("chat", {"room": "player", "text": words})

    @property
    def _accepts_moves(self) -> bool:
        return self.table.accepts_moves

    async def _count_down(self) -> None:
        while not self.table.is_over:
            await asyncio.sleep(1)
            if self.claim_in is not None or self.first_move_in is not None:
                self.board.refresh()

    def _left(self) -> None:
        self.table.is_on_screen = False
        if not self.table.server.pace.is_real_time and not self.table.is_over:
            self.table.close()
