"""A game that is played by link. It offers no help."""

from collections.abc import Sequence

import chess

from app.controllers.board.game import Action, GameController, StandingOffer
from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope
from app.game.game import Game
from app.peer import by_link


class LinkController(GameController):
    actions = (Action.OFFER_DRAW, Action.RESIGN, Action.CLAIM_DRAW)

    def __init__(self, services: Services, scope: Scope, game: Game) -> None:
        super().__init__(services, game)
        self._library = services.library
        (self.side,) = game.local_colors
        self.acted: Signal[[]] = Signal()  # there is a new letter to send
        scope.watch(self._library.changed_elsewhere, self._changed_elsewhere)
        self._show()

    @property
    def letter(self) -> by_link.Letter | None:
        """What the friend has to be sent."""
        return by_link.Letter.from_game(self.game) if by_link.has_letter(self.game) else None

    def can(self, action: Action) -> bool:
        game = self.game
        if action is Action.OFFER_DRAW:
            return not self._accepts_moves and game.in_progress and game.draw_offer is None
        is_claim = action is Action.CLAIM_DRAW and game.claimable_draw() is not None
        return self._accepts_moves and (action is Action.RESIGN or is_claim)

    def act(self, action: Action, side: chess.Color) -> None:
        if not self.can(action):
            return
        if action is Action.OFFER_DRAW:
            self.game.offer_draw(self.side)
        elif action is Action.RESIGN:
            self.game.resign(self.side, 0)
        else:
            self.game.claim_draw(0)
        self._commit()

    def play(self, move: chess.Move) -> None:
        by_link.play(self.game, move)
        self._commit()

    @property
    def offers(self) -> Sequence[StandingOffer]:
        is_offered = self.game.draw_offer == (not self.side)
        return (
            [StandingOffer(Action.OFFER_DRAW, not self.side, True, can_decline=False)] if is_offered else []
        )

    def answer(self, offer: Action, *, accept: bool) -> None:
        if accept and self.offers:
            self.game.answer_draw(accept=True, now=0)
            self._commit()

    @property
    def _accepts_moves(self) -> bool:
        return self.game.board.turn == self.side and not self.game.result

    def _commit(self) -> None:
        self._library.save(self.game)
        self._show()
        self.acted.emit()

    def _changed_elsewhere(self, id: str) -> None:
        """A link from a messenger usually opens in a new tab."""
        if id == self.game.id and self._library.catch_up(self.game):
            self._show()
