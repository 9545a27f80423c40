"""The services that every screen may use."""

import random
from collections.abc import Callable

import chess

from app.browser.audio import Sound, Speaker
from app.browser.workers import Engines
from app.events import Signal
from app.store.profiles import Store
from app.store.settings import Settings


class App:
    def __init__(self, store: Store, engines: Engines, now: Callable[[], float], rng: random.Random) -> None:
        self.store = store
        self.engines = engines
        self.now = now
        self.rng = rng
        self.profile = store.last_profile()
        self.profile_changed: Signal[[]] = Signal()  # another profile, or a new name for this one
        self.settings_changed: Signal[[]] = Signal()
        self.screen_wanted: Signal[[str, object]] = Signal()
        self._speaker = Speaker()

    def go(self, address: str, carry: object = None) -> None:
        """Open a screen afresh, as in `go("review/ID")`, and hand it `carry`."""
        self.screen_wanted.emit(address, carry)

    def switch_profile(self, id: str) -> None:
        self.store.remember_profile(id)
        self.profile = self.store.profile(id)
        self.profile_changed.emit()
        self.settings_changed.emit()

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def change_setting(self, name: str, value: str | bool) -> None:
        self.profile.document("settings").set(name, value)
        self.settings_changed.emit()

    def play_sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self._speaker.play(sound)

    def play_move_sound(self, before: chess.Board, move: chess.Move) -> None:
        self.play_sound(
            "check" if before.gives_check(move) else "capture" if before.is_capture(move) else "move"
        )
