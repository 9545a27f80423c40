"""Web Locks and BroadcastChannel. Plain HTTP has no locks, and there each tab takes itself to be alone."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Any

from pyodide.ffi import JsException, create_once_callable

from app.browser.dom import listen, to_js, window
from app.core import tasks


def _manager() -> Any:
    return getattr(window.navigator, "locks", None)


class BrowserTabs:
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

    @contextlib.asynccontextmanager
    async def alone(self, name: str) -> AsyncIterator[None]:
        granted, let_go = asyncio.Event(), asyncio.Event()

        def enter(_: object) -> object:
            granted.set()
            return tasks.spawn(let_go.wait())

        async def ask() -> None:
            with contextlib.suppress(JsException):  # storage is blocked
                if _manager():
                    await _manager().request(f"kibitz:{name}", create_once_callable(enter))
            granted.set()

        tasks.spawn(ask())
        try:
            await granted.wait()
            yield
        finally:
            let_go.set()

    def listen(self, topic: str, listener: Callable[[str], object]) -> Callable[[], None]:
        channel = window.BroadcastChannel.new(f"kibitz:{topic}")
        stop = listen(channel, "message", lambda event: listener(str(event.data)))

        def close() -> None:
            stop()
            channel.close()

        return close

    def tell(self, topic: str, text: str) -> None:
        channel = window.BroadcastChannel.new(f"kibitz:{topic}")
        channel.postMessage(text)
        channel.close()
