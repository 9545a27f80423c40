"""Runs the review, shows how far it is, and saves it on the way."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

from app.browser.assets import AssetError
from app.browser.dom import el, listen, set_text, window
from app.game.game import Game
from app.review import Review, analyse, progress
from app.review.stored import keep_review
from app.uci.search import EngineError
from app.ui.kit.controls import button
from app.ui.kit.notices import announce
from app.ui.openings.data import opening_table
from app.ui.screen import Screen

# Drawing and saving take time from the search when both share a core.
_DRAW_SECONDS = 0.8
_SAVE_SECONDS = 5


class Running:
    def __init__(self, screen: Screen, game: Game, review: Review, draw: Callable[[], None]) -> None:
        self._screen = screen
        self._library = screen.app.profile.library
        self._game = game
        self._review = review
        self._draw = draw
        self._task: asyncio.Task[Any] | None = None
        self._consulting: asyncio.Task[Any] | None = None
        self._drawn_at = 0.0
        self._saved_at = screen.app.now()
        self._has_news = False
        self._text = el("p.muted")
        self._bar = el("progress", max=1, value=progress(review), aria_label="Review progress")
        self._toggle = button(
            "Cancel", lambda: self._stop("The review is paused.") if self._task else self._start()
        )
        self.element = el("div.review-progress", el("div", self._text, self._bar), self._toggle)
        self.element.hidden = review.is_complete
        screen.on_leave(self._save)
        screen.on_leave(listen(window, "pagehide", lambda _: self._save()))
        if not review.is_complete:
            self._start()

    def _start(self) -> None:
        self._show("Reviewing…", "Cancel")
        self._task = self._screen.run(self._work())

    def _stop(self, reason: str) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self._show(reason, "Resume")
        self._save()
        self._draw()

    def _show(self, text: str, action: str) -> None:
        set_text(self._text, text)
        set_text(self._toggle.lastElementChild, action)

    async def _work(self) -> None:
        try:
            await analyse(self._review, self._screen.app.engines.analyst, self._progressed)
        except EngineError as error:
            self._stop(f"The review stopped. {error}")
            return
        await asyncio.shield(self._book())
        self._task = None
        self.element.hidden = True
        self._save()
        self._draw()
        announce("The review is complete.")

    def _book(self) -> asyncio.Task[Any]:
        """The quick pass starts at the end of the game, so the first grades need not wait for the book."""
        self._consulting = self._consulting or self._screen.run(self._consult_book())
        return self._consulting

    async def _consult_book(self) -> None:
        with contextlib.suppress(AssetError):  # book moves are then graded like any other
            self._review.consult(await opening_table())
            self._has_news = True

    def _progressed(self) -> None:
        self._has_news, now = True, self._screen.app.now()
        if self._review.is_complete:
            return  # it is drawn once it is saved, since drills are made from the library
        if now - self._drawn_at >= _DRAW_SECONDS and self._review.moves():
            self._drawn_at = now
            self._bar.value = progress(self._review)
            self._draw()
            self._book()
        if now - self._saved_at >= _SAVE_SECONDS:
            self._save()

    def _save(self) -> None:
        # Loading first keeps what another tab did to the game meanwhile, and leaves a deleted one deleted.
        if self._has_news and (game := self._library.load(self._game.id)):
            keep_review(game, self._review)
            self._library.save(game)
        self._has_news, self._saved_at = False, self._screen.app.now()
