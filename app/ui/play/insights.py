"""Insights during a game. It starts off, since it gives tactics away."""

from typing import TYPE_CHECKING

from app.browser.dom import Element
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.kit.notices import toast
from app.ui.play.session import Session

if TYPE_CHECKING:
    from app.ui.insights import Insights


class GameInsights:
    def __init__(self, session: Session, view: GameView, notes: Element) -> None:
        self._session = session
        self._view = view
        self._notes = notes
        self._panel: Insights | None = None
        self._is_on = False
        self.button = button("Insights", self.toggle, icon="eye", style="tool")
        self.button.ariaPressed = "false"
        view.shown.connect(self._draw)

    def toggle(self) -> None:
        if self._panel is None:
            from app.ui.insights import Insights  # the detectors stay out of start-up

            self._panel = Insights(self._view.board)
            self._notes.append(self._panel.element)
        self._is_on = not self._is_on
        self.button.ariaPressed = str(self._is_on).lower()
        game = self._session.game
        if self._is_on and self._session.computer is not None and not (game.result or game.assisted):
            game.assisted = True
            self._session.commit()
            toast("Insights counts as a hint, so this game is now unrated.")
        self._draw()

    def _draw(self) -> None:
        if self._panel:
            self._panel.show(self._view.position if self._is_on else None)
