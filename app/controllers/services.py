"""What outlives a screen: the store, the engines, the profile in use with its library, and live games."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from app.core import tasks
from app.core.assets import LoadAsset
from app.core.locks import Locks, MemoryLocks
from app.core.signals import Signal
from app.library.fair_play import FairPlay
from app.library.library import Library
from app.openings.data import OpeningData
from app.sites.http import Http, no_network
from app.store.backend import Backend, MemoryBackend
from app.store.profiles import Profile, Store
from app.store.settings import Settings
from app.uci.interface import OwnEngine
from app.uci.pool import EnginePool

# The first move needs none of these, so they are imported on first use.
if TYPE_CHECKING:
    from app.controllers.lichess.account import Lichess
    from app.controllers.live_match import LiveMatch
    from app.habits.skimmer import Skimmer
    from app.library.own_openings import OwnTable
    from app.library.review_queue import Batch, ReviewQueue
    from app.train.collection import PuzzleCollection


@dataclass(frozen=True)
class Platform:
    """What the browser provides, or a test in its place."""

    store: Store
    opponent: OwnEngine
    analysts: EnginePool
    load_asset: LoadAsset
    monotonic: Callable[[], float]
    rng: random.Random
    http: Http = no_network
    private: Backend = field(default_factory=MemoryBackend)  # shared by tabs, and part of no backup
    locks: Locks = field(default_factory=MemoryLocks)


@dataclass(frozen=True)
class Notice:
    """A message that does not interrupt. With no `seconds` it stays until dismissed."""

    text: str
    action: tuple[str, Callable[[], object]] | None = None
    seconds: float | None = 6


class Services:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.store, self.now, self.rng = platform.store, platform.store.now, platform.rng
        self.opponent, self.analyst = platform.opponent, platform.analysts.urgent
        self.openings = OpeningData(platform.load_asset)
        self.live_matches: list[LiveMatch] = []
        self.noticed: Signal[[Notice]] = Signal()
        self.profile_changed: Signal[[]] = Signal()  # another profile, or a new name for this one
        self.settings_changed: Signal[[]] = Signal()
        self.batch_reviewed: Signal[[Batch]] = Signal()
        self.live_game_calls: Signal[[str, LiveMatch]] = (
            Signal()
        )  # with the news, while another screen is open
        self.lichess_game_calls: Signal[[str, bool]] = Signal()  # with its id, and whether it is over
        self.page_hidden: Signal[[]] = Signal()  # a phone may now end it without warning
        self.page_closing: Signal[[]] = Signal()
        self.page_returned: Signal[[]] = Signal()
        self._libraries: dict[str, Library] = {}
        self._digesting: dict[Library, tasks.Slot] = {}
        self._skimmers: dict[Library, Skimmer] = {}
        self._queues: dict[Library, ReviewQueue] = {}
        self._own_openings: dict[Library, OwnTable] = {}
        self._lichess: dict[Library, Lichess] = {}
        self.fair_play = FairPlay(self.store)
        self.fair_play.changed.connect(self._stop_reviewing)
        self.library = self.library_of(self.store.last_profile().id)

    @property
    def profile(self) -> Profile:
        return self.library.profile

    def library_of(self, profile_id: str) -> Library:
        if profile_id not in self._libraries:
            library = self._libraries[profile_id] = Library(self.store, self.store.profile(profile_id))
            library.identity.changed.connect(partial(self.catch_up, library))
            # Not within the save: the move that ends a game must show first.
            library.grew.connect(lambda: asyncio.get_event_loop().call_soon(self._skim, library))
        return self._libraries[profile_id]

    def switch_profile(self, id: str) -> None:
        if id != self.profile.id and self.library in self._queues:
            self.reviews.pause()
        if id != self.profile.id and self.library in self._skimmers:
            self.skimmer.stop()
        self.store.remember_profile(id)
        self.library = self.library_of(id)
        self.profile_changed.emit()
        self.settings_changed.emit()

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def change_setting(self, name: str, value: str | bool) -> None:
        self.profile.document("settings").set(name, value)
        self.settings_changed.emit()

    def say(
        self, text: str, *, action: tuple[str, Callable[[], object]] | None = None, seconds: float | None = 6
    ) -> None:
        self.noticed.emit(Notice(text, action, seconds))

    @property
    def reviews(self) -> "ReviewQueue":
        from app.library.review_queue import ReviewQueue

        library = self.library
        if library not in self._queues:
            queue = self._queues[library] = ReviewQueue(
                library, self.platform.analysts.background, self.openings.book, self.opponent.move_odds
            )
            queue.reviewed.connect(lambda _: self.catch_up(library))
            queue.changed.connect(partial(self._skim, library))
            queue.batch_done.connect(self.batch_reviewed.emit)
            queue.failed.connect(lambda cause: self.say(f"Reviewing stopped. {cause}", seconds=None))
            self.page_hidden.connect(queue.save_progress)
            self.page_closing.connect(queue.save_progress)
        return self._queues[library]

    @property
    def skimmer(self) -> "Skimmer":
        from app.habits.skimmer import Skimmer

        library = self.library
        if library not in self._skimmers:
            self._skimmers[library] = Skimmer(
                library,
                self.platform.analysts.background,
                self.openings.book,
                self.platform.locks,
                lambda: bool(self.fair_play.live_game or self.reviews.is_awaited),
            )
        return self._skimmers[library]

    def _skim(self, library: Library | None = None) -> None:
        if library in (None, self.library):
            self.skimmer.wake()

    @property
    def own_openings(self) -> "OwnTable":
        from app.library.own_openings import OwnTable

        return self._own_openings.setdefault(self.library, OwnTable(self.library))

    @cached_property
    def puzzles(self) -> "PuzzleCollection":
        from app.train.collection import PuzzleCollection

        return PuzzleCollection(self.platform.load_asset, self.store.archive)

    @property
    def lichess(self) -> "Lichess":
        from app.controllers.lichess.account import Lichess

        if self.library not in self._lichess:
            self._lichess[self.library] = Lichess(self)
        return self._lichess[self.library]

    def _stop_reviewing(self) -> None:
        for queue in self._queues.values() if self.fair_play.live_game else ():
            queue.pause()
        if self.library in self._skimmers:
            self._skim()

    def catch_up(self, library: Library | None = None) -> None:
        """In the background: the drills, the accuracies that Games shows, and the findings on habits."""

        async def work(library: Library) -> None:
            from app.train.drills_from_library import make_drills

            self._skim(library)
            await make_drills(library)

        library = library or self.library
        self._digesting.setdefault(library, tasks.Slot(tasks.Scope())).start(work(library))
