"""What every screen may use: the services, and with them navigation and sound."""

import chess

from app.browser.audio import Sound, Speaker
from app.controllers.services import Platform, Services
from app.core.signals import Signal
from app.ui.routes import Route


class App(Services):
    def __init__(self, platform: Platform) -> None:
        super().__init__(platform)
        self.screen_wanted: Signal[[Route]] = Signal()
        self._speaker = Speaker()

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
