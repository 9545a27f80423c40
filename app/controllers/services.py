"""What every controller is given: the device, and the profile that is open on it."""

from typing import TYPE_CHECKING

from app.controllers.device import Device, Platform
from app.controllers.open_profile import OpenProfile
from app.core.signals import Signal
from app.library.library import Library
from app.store.profiles import Profile
from app.store.settings import Settings

if TYPE_CHECKING:  # the first move does not need it
    from app.controllers.lasting.live_match import LiveMatch


class Services(Device):
    def __init__(self, platform: Platform) -> None:
        super().__init__(platform)
        self.opened = OpenProfile(self, self.store.last_profile().id)
        self.live_matches: list[LiveMatch] = []  # a friend's game goes on under another profile too
        self.profile_changed: Signal[[]] = Signal()  # another profile, or a new name for this one
        self.settings_changed: Signal[[]] = Signal()

    @property
    def library(self) -> Library:
        return self.opened.library

    @property
    def profile(self) -> Profile:
        return self.library.profile

    def switch_profile(self, id: str) -> None:
        self.store.remember_profile(id)
        if id != self.profile.id:
            self.opened.scope.close()
            self.opened = OpenProfile(self, id)
            self.opened.ask_lichess()
        self.profile_changed.emit()
        self.settings_changed.emit()

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def change_setting(self, name: str, value: str | bool) -> None:
        self.profile.document("settings").set(name, value)
        self.settings_changed.emit()
