"""What every screen has in common."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from app.browser import tasks
from app.browser.dom import Element
from app.ui.context import App


class Screen:
    """Made when it is entered and dropped when it is left, so what must last goes in the store.

    `argument` is the part of the address after the screen's name. `carried` is what `App.go` was given.
    """

    def __init__(self, app: App, argument: str, carried: object = None) -> None:
        self.app = app
        self.argument = argument
        self.carried = carried
        self.keys: dict[str, Callable[[], object]] = {}  # shortcuts, by `event.key`
        self._tasks: set[asyncio.Task[Any]] = set()
        self._cleanups: list[Callable[[], object]] = []

    def build(self) -> Element:
        """Make the screen's content. It is called once."""
        raise NotImplementedError

    def run(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        """Start work that is cancelled when the screen is left."""
        task = tasks.spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def on_leave(self, cleanup: Callable[[], object]) -> None:
        """Takes, for one, what `Signal.connect` and `listen` return."""
        self._cleanups.append(cleanup)

    def leave(self) -> None:
        for task in list(self._tasks):
            task.cancel()
        while self._cleanups:
            tasks.call(self._cleanups.pop())
