"""What a page has, whichever profile is open: the store, the engines, the shipped data and notices."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from app.core.assets import LoadAsset
from app.core.signals import Signal
from app.core.tabs import OneBrowser, Tabs
from app.game.game import Origin
from app.library.fair_play import FairPlay
from app.openings.data import OpeningData
from app.sites.http import Host, Http, no_network
from app.store.backend import Backend, MemoryBackend
from app.store.profiles import Store
from app.uci.interface import OwnEngine
from app.uci.pool import EnginePool

if TYPE_CHECKING:  # the first move needs neither
    from app.sites.client import Client
    from app.train.collection import PuzzleCollection


SIGN_IN_KEY = "kibitz-lichess:account:"  # in private storage, before a profile's id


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
    tabs: Tabs = field(default_factory=OneBrowser)


@dataclass(frozen=True)
class Notice:
    """A message that does not interrupt. With no `seconds` it stays until dismissed."""

    text: str
    action: tuple[str, Callable[[], object]] | None = None
    seconds: float | None = 6


class Device:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.store, self.now, self.rng = platform.store, platform.store.now, platform.rng
        self.opponent, self.analyst = platform.opponent, platform.analysts.urgent
        self.openings = OpeningData(platform.load_asset)
        self.fair_play = FairPlay(self.store)
        self._clients: dict[Host, Client] = {}
        self.noticed: Signal[[Notice]] = Signal()
        self.game_calls: Signal[[Origin, str, str]] = Signal()  # one that is off screen: its id, and the news
        self.games_ended: Signal[[list[str], str]] = (
            Signal()
        )  # out of sight: ids in the library, and the news
        self.batch_reviewed: Signal[[int, list[str]]] = Signal()  # how many, and why any were passed over
        self.page_hidden: Signal[[]] = Signal()  # a phone may now end it without warning
        self.page_closing: Signal[[]] = Signal()
        self.page_returned: Signal[[]] = Signal()

    def say(
        self, text: str, *, action: tuple[str, Callable[[], object]] | None = None, seconds: float | None = 6
    ) -> None:
        self.noticed.emit(Notice(text, action, seconds))

    def client(self, host: Host) -> "Client":
        from app.sites.client import Client

        new = Client(host, lambda request: self.platform.http(request), self.store.document("device"))
        return self._clients.setdefault(host, new)

    @cached_property
    def puzzles(self) -> "PuzzleCollection":
        from app.train.collection import PuzzleCollection

        return PuzzleCollection(self.platform.load_asset, self.store.archive)
