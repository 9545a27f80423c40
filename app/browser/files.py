"""Files in and out, and the clipboard."""

import asyncio
import sys

from pyodide.ffi import JsException

from app.browser.assets import load_asset
from app.browser.dom import el, to_js, window
from app.browser.protocols import File
from app.core.assets import AssetError

_CHARDET = "/chardet.zip"


def download(name: str, text: str | list[str], media_type: str) -> None:
    """A large file may come in pieces."""
    pieces = [text] if isinstance(text, str) else text
    address = window.URL.createObjectURL(window.Blob.new(to_js(pieces), to_js({"type": media_type})))
    el("a", href=address, download=name).click()
    asyncio.get_event_loop().call_later(60, window.URL.revokeObjectURL, address)


async def copy_text(text: str) -> bool:
    """Says whether it worked: browsers may refuse, and plain HTTP has no clipboard."""
    try:
        await window.navigator.clipboard.writeText(text)
    except (JsException, AttributeError):
        return False
    return True


class FileError(Exception):
    """The message is a sentence for the user."""


async def read_file(file: File, *, limit: int) -> bytes:
    """The content of a picked or dropped file. One of more than `limit` bytes is refused unread."""
    if file.size > limit:
        raise FileError(f"“{file.name}” is larger than the limit of {limit // 2**20} MB.")
    return await _read(file, file)


async def read_piece(file: File, start: int, length: int) -> bytes:
    """Part of a file that may be too large to hold."""
    return await _read(file, file.slice(start, start + length))


async def prepare_to_decode() -> None:
    """chardet is as large as the app, so it stays out of start-up."""
    if _CHARDET not in sys.path:
        from pathlib import Path  # which the start does without

        try:
            Path(_CHARDET).write_bytes(await load_asset("chardet"))
        except AssetError as error:
            raise FileError(str(error)) from None
        sys.path.append(_CHARDET)


async def _read(file: File, part: File) -> bytes:
    try:
        return bytes((await part.arrayBuffer()).to_bytes())
    except JsException:
        raise FileError(f"“{file.name}” could not be read. It may be a folder, or have been moved.") from None
