"""Background work that ends with its owner. Every unexpected exception goes to `failed`."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

from app.core.signals import Signal

P = ParamSpec("P")
T = TypeVar("T")
Work = Coroutine[Any, Any, object]

_EAGER: dict[str, Any] = {"eager_start": True}

failed: Signal[[BaseException]] = Signal()
_running: set[asyncio.Task[object]] = set()  # asyncio holds tasks only weakly


def spawn(work: Coroutine[Any, Any, T], *, at_once: bool = False) -> asyncio.Task[T]:
    """Start work that has no owner. `at_once`, for the page's Python, runs it now until it has to wait."""
    task = (
        asyncio.Task(work, loop=asyncio.get_event_loop(), **_EAGER)
        if at_once
        else asyncio.ensure_future(work)
    )
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[object]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        failed.emit(error)


def call(callback: Callable[..., object], *arguments: object) -> None:
    """Run a callback, plain or async, for a caller that cannot handle its exceptions."""
    try:
        result = callback(*arguments)
    except Exception as error:
        failed.emit(error)
    else:
        if asyncio.iscoroutine(result):
            spawn(result)


class Scope:
    """The tasks and listeners of one owner, such as a screen. Closing it ends them all."""

    def __init__(self) -> None:
        self.is_closed = False
        self._tasks: set[asyncio.Task[object]] = set()
        self._cleanups: list[Callable[[], object]] = []

    def run(self, work: Work) -> asyncio.Task[object]:
        task = spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self.is_closed:
            task.cancel()
        return task

    def watch(self, signal: Signal[P], listener: Callable[P, object]) -> None:
        self.on_close(signal.connect(listener))

    def on_close(self, cleanup: Callable[[], object]) -> None:
        self._cleanups.append(cleanup)

    def close(self) -> None:
        self.is_closed = True
        for task in list(self._tasks):
            task.cancel()
        while self._cleanups:
            call(self._cleanups.pop())


class Slot:
    """Room for one task: starting another cancels it, so an answer that is out of date never arrives."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._task: asyncio.Task[object] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, work: Work) -> None:
        self.clear()
        self._task = self._scope.run(work)

    def clear(self) -> None:
        """Cancel the task. A task that calls this itself only gives up the slot, and runs on."""
        task, self._task = self._task, None
        if task is not None and task is not asyncio.current_task():
            task.cancel()
