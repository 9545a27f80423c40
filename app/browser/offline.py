"""Makes a hosted copy installable, and keeps it for offline use."""

import asyncio
import contextlib
from collections.abc import Callable

from pyodide.ffi import JsException

from app.browser.dom import document, el, listen, window

# The rest of the site is fetched only after this, so that it does not compete with the opponent's start.
_DELAY_SECONDS = 2


async def keep_offline(on_update: Callable[[], None]) -> None:
    """`on_update` is called when a newer version has arrived and would show after a reload."""
    version = getattr(window.kibitzManifest, "site", None)
    if not version or window.location.protocol == "file:":
        return
    # Added only now, because file:// answers a manifest link with an error.
    document.head.append(
        el("link", rel="manifest", href="manifest.webmanifest"),
        el("link", rel="apple-touch-icon", href="icon-192.png"),
    )
    with contextlib.suppress(JsException, AttributeError):  # plain HTTP and some private windows have none
        workers = window.navigator.serviceWorker
        if workers.controller:
            workers.controller.postMessage(version)
            listen(workers, "controllerchange", lambda _: on_update())
        await asyncio.sleep(_DELAY_SECONDS)
        await workers.register("service-worker.js")
