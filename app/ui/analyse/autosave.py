"""Stores the analysis soon after each change, and whenever the screen or the page is left."""

import asyncio
from typing import Any

from app.browser.dom import listen, window
from app.store.drafts import Draft, Drafts
from app.ui.screen import Screen

_DELAY = 0.35  # writing a long game takes a few frames, so it waits for the piece to land


class Autosave:
    def __init__(self, screen: Screen, drafts: Drafts, draft: Draft) -> None:
        self._screen = screen
        self._drafts = drafts
        self._draft = draft
        self._pending: asyncio.Task[Any] | None = None
        self.now()
        screen.on_leave(self.now)
        screen.on_leave(listen(window, "pagehide", lambda _: self.now()))

    def after_edit(self) -> None:
        if self._pending:
            self._pending.cancel()
        self._pending = self._screen.run(self._soon())

    def now(self) -> None:
        save = self._drafts.save_edit if self._pending else self._drafts.save_place
        self._pending = None
        save(self._draft)

    async def _soon(self) -> None:
        await asyncio.sleep(_DELAY)
        self.now()
