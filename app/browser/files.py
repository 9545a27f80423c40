"""Downloads and the clipboard."""

import asyncio

from pyodide.ffi import JsException

from app.browser.dom import el, to_js, window


def download(name: str, text: str, media_type: str) -> None:
    address = window.URL.createObjectURL(window.Blob.new(to_js([text]), to_js({"type": media_type})))
    el("a", href=address, download=name).click()
    asyncio.get_event_loop().call_later(60, window.URL.revokeObjectURL, address)


async def copy_text(text: str) -> bool:
    """Says whether it worked: browsers may refuse, and plain HTTP has no clipboard."""
    try:
        await window.navigator.clipboard.writeText(text)
    except (JsException, AttributeError):
        return False
    return True
