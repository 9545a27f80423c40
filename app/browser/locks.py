"""Web Locks. Plain HTTP has none, and there no tab knows of another."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException, create_once_callable

from app.browser.dom import to_js, window
from app.core import tasks


def _manager() -> Any:
    return getattr(window.navigator, "locks", None)


class WebLocks:
    def hold(self, name: str) -> Callable[[], None]:
        let_go = asyncio.Event()

        async def keep() -> None:
            with contextlib.suppress(JsException):  # storage is blocked
                until = create_once_callable(lambda _: tasks.spawn(let_go.wait()))
                await _manager().request(f"kibitz:{name}", to_js({"mode": "shared"}), until)

        if _manager():
            tasks.spawn(keep())
        return let_go.set

    async def is_held(self, name: str) -> bool:
        with contextlib.suppress(JsException):
            held = (await _manager().query()).held if _manager() else ()
            return any(lock.name == f"kibitz:{name}" for lock in held)
        return False
