"""All that belongs to the profile in use. It is made when a profile opens, and dropped when that closes."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

import chess.pgn

from app.controllers.device import SIGN_IN_KEY, Device
from app.core.tasks import Scope, Slot
from app.library.library import Library

# The first move needs none of these, so they are imported on first use.
if TYPE_CHECKING:
    from app.controllers.lasting.game_finder import GameFinder
    from app.controllers.lasting.lichess_account import Lichess
    from app.controllers.lasting.listed_file import ListedFile
    from app.habits.skimmer import Skimmer
    from app.learn.prepare.opponents import Opponent
    from app.learn.prepare.tree import GameTree
    from app.library.own_openings import OwnTable
    from app.library.review_queue import ReviewQueue


class OpenProfile:
    def __init__(self, device: Device, id: str) -> None:
        self._device = device
        self.scope = scope = Scope()
        self._making_drills = Slot(scope)
        self.library = Library(device.store, device.store.profile(id), scope)
        self.listed_file: ListedFile | None = None  # it stays, so that Back returns to it from a game
        self.just_read: dict[str, chess.pgn.Game] = {}  # by id, so that the analysis board need not again
        self._trees: tuple[Opponent, dict[chess.Color, GameTree]] | None = None
        scope.watch(self.library.identity.changed, self.catch_up)
        scope.watch(device.page_returned, self.ask_lichess)
        # Not within the save: the move that ends a game must show first.
        scope.watch(self.library.grew, lambda: asyncio.get_event_loop().call_soon(self._skim))

    @cached_property
    def reviews(self) -> "ReviewQueue":
        from app.library.review_queue import ReviewQueue

        device, analysts = self._device, self._device.platform.analysts.background
        queue = ReviewQueue(self.library, analysts, device.openings.book, device.opponent.move_odds)
        queue.reviewed.connect(lambda _: self.catch_up())
        queue.changed.connect(self._skim)
        queue.batch_done.connect(lambda batch: device.batch_reviewed.emit(batch.total, batch.refusals))
        queue.failed.connect(lambda cause: device.say(f"Reviewing stopped. {cause}", seconds=None))
        self.scope.watch(device.page_hidden, queue.save_progress)
        self.scope.watch(device.page_closing, queue.save_progress)
        self.scope.watch(
            device.fair_play.changed, lambda: queue.pause() if device.fair_play.live_game else None
        )
        self.scope.on_close(queue.pause)
        return queue

    @cached_property
    def skimmer(self) -> "Skimmer":
        from app.habits.skimmer import Skimmer

        def is_held() -> bool:
            return bool(device.fair_play.live_game or self.reviews.is_awaited)

        device, platform = self._device, self._device.platform
        self.scope.watch(device.fair_play.changed, self._skim)
        engines = platform.analysts.background
        return Skimmer(self.library, self.scope, engines, device.openings.book, platform.tabs, is_held)

    @cached_property
    def own_openings(self) -> "OwnTable":
        from app.library.own_openings import OwnTable

        return OwnTable(self.library)

    @cached_property
    def finder(self) -> "GameFinder":
        from app.controllers.lasting.game_finder import GameFinder

        return GameFinder(self.library)

    @cached_property
    def lichess(self) -> "Lichess":
        from app.controllers.lasting.lichess_account import Lichess

        return Lichess(self._device, self.library, self.scope)

    def opponent_tree(self, opponent: "Opponent", color: chess.Color) -> "GameTree":
        """Those of the last opponent are kept, for sparring and for coming back."""
        from app.learn.prepare.tree import GameTree

        if self._trees is None or self._trees[0] != opponent:
            self._trees = opponent, {side: GameTree(opponent.games[side], side) for side in chess.COLORS}
        return self._trees[1][color]

    def ask_lichess(self) -> None:
        """Which games are running, if the profile is signed in."""
        if "lichess" in vars(self) or self._device.platform.private.get(
            SIGN_IN_KEY + self.library.profile.id
        ):
            self.lichess.games.ask_soon()

    def catch_up(self) -> None:
        """In the background: the drills, the accuracies that Games shows, and the findings on habits."""

        async def work() -> None:
            from app.train.drills_from_library import make_drills

            self._skim()
            await make_drills(self.library)

        self._making_drills.start(work())

    def _skim(self) -> None:
        if not self.scope.is_closed:
            self.skimmer.wake()
