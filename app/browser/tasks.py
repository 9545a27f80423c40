"""Background work and callbacks, with every unexpected exception sent to one place."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine
from typing import Any

import js

from app.events import Signal

failed: Signal[[str]] = Signal()  # with the traceback

_running: set[asyncio.Task[Any]] = set()  # asyncio holds tasks only weakly


def report(error: BaseException) -> None:
    details = "".join(traceback.format_exception(error))
    js.console.error(details)
    failed.emit(details)


def spawn(work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
    task = asyncio.ensure_future(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        report(error)


def call(callback: Callable[..., object], *arguments: object) -> None:
    """Run a callback, plain or async, on behalf of the browser."""
    try:
        result = callback(*arguments)
    except Exception as error:
        report(error)
    else:
        if asyncio.iscoroutine(result):
            spawn(result)
