"""What every screen may use: the services, and with them navigation and sound."""

from functools import cached_property
from typing import TYPE_CHECKING

import chess

from app.browser.address import page_address
from app.browser.audio import Sound, Speaker
from app.controllers.device import Platform
from app.controllers.services import Services
from app.core.signals import Signal
from app.ui.routes import Play, Route

if TYPE_CHECKING:  # the first move needs neither
    from app.controllers.profile.backup_file import BackupFile
    from app.peer.servers import KeptServers


class App(Services):
    def __init__(self, platform: Platform) -> None:
        super().__init__(platform)
        self.screen_wanted: Signal[[Route]] = Signal()
        self.route: Route = Play()  # of the screen that is shown
        self._speaker = Speaker()

    @cached_property
    def servers(self) -> "KeptServers":
        from app.peer.servers import KeptServers

        return KeptServers(self.store, is_file=page_address() is None)

    @cached_property
    def backup_file(self) -> "BackupFile":
        from app.browser.chosen_file import DiskFiles
        from app.controllers.profile.backup_file import BackupFile

        return BackupFile(self.store, DiskFiles())

    def go(self, route: Route) -> None:
        """Open a screen afresh."""
        self.screen_wanted.emit(route)

    def play_sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self._speaker.play(sound)

    def play_move_sound(self, before: chess.Board, move: chess.Move) -> None:
        self.play_sound(
            "check" if before.gives_check(move) else "capture" if before.is_capture(move) else "move"
        )
