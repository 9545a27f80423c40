"""Coach mode: after a blunder the computer waits, and the coach says why and offers to take it back."""

import asyncio
import contextlib
from collections.abc import Iterable
from typing import Any

import chess
from chess.pgn import Arrow

from app.browser.dom import el, fill, set_attribute
from app.uci.search import EngineError
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.kit.icons import icon
from app.ui.kit.notices import toast
from app.ui.play.session import Session
from app.ui.screen import Screen


class Coach:
    def __init__(self, screen: Screen, session: Session, view: GameView) -> None:
        self._screen = screen
        self._session = session
        self._view = view
        self._position: chess.Board | None = None  # after the move that the computer is held back for
        self._search: asyncio.Task[Any] | None = None
        self._arrows: Iterable[Arrow] = ()
        self._text = el("p")
        self.toggle = button("Coach", self._toggle, icon="coach", style="tool")
        self.toggle.hidden = session.computer is None
        answers = button("Take it back", self._take_back, style="primary"), button("Play on", self._play_on)
        self.note = el(
            "div.advice.coach", icon("coach"), self._text, el("div.row", *answers), role="alert", hidden=True
        )
        session.moved.connect(self._moved)
        view.shown.connect(self._draw)

    def _toggle(self) -> None:
        app = self._screen.app
        app.change_setting("coach", not app.settings.coach)
        if app.settings.coach:
            toast("The coach will stop you after a blunder. Games with the coach are unrated.")
        elif self._position is not None:
            self._play_on()
        self._draw()

    def _moved(self) -> None:
        game = self._session.game
        if self._screen.app.settings.coach and game.board.turn == self._session.computer and not game.result:
            game.assisted = True  # even its silence is advice
            self._position = game.board.copy()
            self._session.hold(True)
            self._search = self._screen.run(self._judge(game.board.copy()))

    async def _judge(self, board: chess.Board) -> None:
        from app.review import Grade  # on first use, to keep start-up short
        from app.review.coach import judge

        move = board.pop()
        with contextlib.suppress(EngineError):  # the game goes on without a coach
            verdict = await judge(self._screen.app.engines.analyst, board, move)
            if verdict.grade is Grade.BLUNDER and (explanation := verdict.explanation(verdict.color)):
                self._search = None
                self._warn(f"{board.san(move)} is a blunder.", explanation.text, explanation.arrows)
                return
        self._search = None
        self._release()

    def _warn(self, verdict: str, reason: str, arrows: Iterable[Arrow]) -> None:
        self._arrows = arrows
        self.note.hidden = False
        fill(self._text, el("strong", verdict), f" {reason}")
        if self._session.game.time_control and not self._session.game.is_paused:
            self._session.toggle_pause()  # or the computer's clock would run down while it waits
        self._draw()

    def _take_back(self) -> None:
        self._session.undo()
        if self._session.game.is_paused:
            self._session.toggle_pause()

    def _play_on(self) -> None:
        was_warned = not self.note.hidden
        self._release()
        if was_warned and self._session.game.is_paused:
            self._session.toggle_pause()

    def _release(self) -> None:
        if self._search:
            self._search.cancel()
        self._position, self._search, self._arrows = None, None, ()
        self.note.hidden = True
        self._session.hold(False)
        self._draw()

    def _draw(self) -> None:
        game = self._session.game
        is_resumed = not self.note.hidden and bool(game.time_control) and not game.is_paused
        if self._position is not None and (self._position != game.board or game.result or is_resumed):
            self._release()
        set_attribute(self.toggle, "aria-pressed", str(self._screen.app.settings.coach).lower())
        self._view.board.show_shapes("coach", self._arrows if self._view.is_live else ())
