"""Data that ships with the app and is loaded on first use."""

from pyodide.ffi import JsException

from app.browser.dom import window
from app.core.assets import AssetError


async def load_asset(name: str) -> bytes:
    """A file of static/data/, by its name without the suffix, or another payload of the build."""
    try:
        return bytes((await window.kibitz.load(name)).to_bytes())
    except JsException as error:
        raise AssetError(f"Part of Kibitz could not be loaded: {error.message}.") from None
