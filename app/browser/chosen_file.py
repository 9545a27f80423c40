"""A file on the person's disk, through the File System Access API. Its handle is kept in the database."""

import contextlib
from collections.abc import Iterator
from typing import Any

from pyodide.ffi import JsException

from app.browser.database import load_object, save_object
from app.browser.dom import to_js, window
from app.store.backend import DatabaseError, DiskError
from app.store.backup import LARGEST_BACKUP

_KEY = "backup-file"


class DiskFile:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self.name = str(handle.name)

    @contextlib.contextmanager
    def _in_use(self) -> Iterator[None]:
        try:
            yield
        except JsException:
            raise DiskError(
                f"“{self.name}” could not be used. It may have been moved, or the disk be full."
            ) from None

    async def is_allowed(self, *, ask: bool) -> bool:
        with self._in_use():
            find_out = self._handle.requestPermission if ask else self._handle.queryPermission
            return bool(await find_out(to_js({"mode": "readwrite"})) == "granted")

    async def version(self) -> str:
        with self._in_use():
            file = await self._handle.getFile()
            return f"{file.lastModified} {file.size}"

    async def read(self) -> bytes:
        with self._in_use():
            part = (await self._handle.getFile()).slice(0, LARGEST_BACKUP)
            return bytes((await part.arrayBuffer()).to_bytes())

    async def write(self, parts: list[str]) -> None:
        with self._in_use():
            stream = await self._handle.createWritable()  # to a copy, which takes its place on closing
            await stream.write(window.Blob.new(to_js(parts)))
            await stream.close()


class DiskFiles:
    def __init__(self) -> None:
        self.is_supported = bool(getattr(window, "showSaveFilePicker", None))
        self._unkept: DiskFile | None = None  # where the database is blocked

    async def choose(self, *, existing: bool) -> DiskFile | None:
        """The browser empties a file that is chosen for saving, so an existing one is opened instead."""
        try:
            if existing:
                (handle,) = await window.showOpenFilePicker()
            else:
                handle = await window.showSaveFilePicker(to_js({"suggestedName": "kibitz-backup.json"}))
        except JsException:
            return None
        self._unkept = file = DiskFile(handle)
        with contextlib.suppress(DatabaseError):
            await save_object(_KEY, handle)
            self._unkept = None
        return file

    async def remembered(self) -> DiskFile | None:
        with contextlib.suppress(DatabaseError):
            if self.is_supported and not self._unkept and (handle := await load_object(_KEY)):
                return DiskFile(handle)
        return self._unkept

    async def forget(self) -> None:
        self._unkept = None
        with contextlib.suppress(DatabaseError):
            await save_object(_KEY, None)
