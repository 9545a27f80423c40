"""Keeps the evaluation bar up to date with the position shown."""

import asyncio
import contextlib
from typing import Any

import chess

from app.game.score import final_score
from app.uci.search import EngineError, Limit, SearchResult
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.kit.notices import toast
from app.ui.screen import Screen

_LIMIT = Limit(nodes=150_000, time=1)


class Evaluation:
    def __init__(self, screen: Screen, view: GameView) -> None:
        self._screen = screen
        self._view = view
        self._search: asyncio.Task[Any] | None = None
        self._evaluated: chess.Board | None = None
        self.toggle = button("Evaluation", self._toggle, icon="gauge", style="tool")
        view.shown.connect(self._update)

    def _toggle(self) -> None:
        app = self._screen.app
        app.change_setting("evaluation_in_play", not app.settings.evaluation_in_play)
        if app.settings.evaluation_in_play and not (self._view.game.result or self._view.game.assisted):
            toast("The evaluation counts as a hint, so games played with it are unrated.")
        self._view.refresh()

    def _update(self) -> None:
        wanted = self._screen.app.settings.evaluation_in_play
        if wanted and self._view.game.result is None:
            self._view.game.assisted = True
        self._view.evaluation.element.hidden = not wanted
        self.toggle.ariaPressed = str(wanted).lower()
        position = self._view.position if wanted else None
        if position == self._evaluated:
            return
        if self._search:
            self._search.cancel()
        self._evaluated = position and position.copy(stack=position.halfmove_clock)
        if self._evaluated:
            self._search = self._screen.run(self._evaluate(self._evaluated))

    async def _evaluate(self, position: chess.Board) -> None:
        if score := final_score(position):
            self._view.evaluation.show(score)
            return
        with contextlib.suppress(EngineError):  # the page has said that the analyst is missing
            self._show(await self._screen.app.engines.analyst.search(position, _LIMIT))

    def _show(self, result: SearchResult) -> None:
        self._view.evaluation.show(result.lines[0].score if result.lines else None)
