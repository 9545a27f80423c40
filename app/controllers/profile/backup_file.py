"""A backup file that the person chooses once, and that is then kept current."""

import asyncio
import enum
import time
from typing import Protocol

from app.core.signals import Signal
from app.core.slices import in_slices
from app.store.backend import DiskError
from app.store.backup import BackupError, backup_parts, check_limits, read_backup
from app.store.profiles import Store
from app.store.records import DAMAGED
from app.store.reminder import note_backup
from app.store.restoring import holds_more
from app.store.work import HAS_CHANGED, watch_changes

_SEEN, _WRITTEN = "backup_file_seen", "backup_file_written"  # of the device's document
_QUIET_SECONDS, _LONGEST_REST = 3, 600
_REST_FACTOR = 50  # a large backup takes seconds, and must not take over the page


class ChosenFile(Protocol):
    """Every method raises `DiskError`."""

    name: str

    async def is_allowed(self, *, ask: bool) -> bool:
        """Asking needs a press by the person."""

    async def version(self) -> str:
        """It changes whenever the file is written."""

    async def read(self) -> bytes: ...

    async def write(self, parts: list[str]) -> None:
        """All of it, or the file stays as it was."""


class Files(Protocol):
    is_supported: bool

    async def choose(self, *, existing: bool) -> ChosenFile | None:
        """None if the person cancels."""

    async def remembered(self) -> ChosenFile | None: ...

    async def forget(self) -> None: ...


class State(enum.Enum):
    OFF = enum.auto()
    CURRENT = enum.auto()
    NOT_ALLOWED = enum.auto()  # browsers ask again after a restart
    HOLDS_MORE = enum.auto()
    NO_BACKUP = enum.auto()  # it holds something else, or a backup that cannot be read
    FAILED = enum.auto()


class BackupFile:
    """The file is overwritten only if it is as this browser left it, or holds no work that is not here."""

    def __init__(self, store: Store, files: Files) -> None:
        self._store, self._files = store, files
        self._device = store.document("device")
        self._is_wanted, self._writing = asyncio.Event(), asyncio.Lock()
        self.file: ChosenFile | None = None
        self.is_possible = files.is_supported
        self.state, self.problem = State.OFF, ""
        self.changed: Signal[[]] = Signal()

    @property
    def written_at(self) -> float | None:
        return written if isinstance(written := self._device.get(_WRITTEN), int | float) else None

    async def keep_current(self) -> None:
        """For as long as the page is open."""
        watch_changes(self._store, self._is_wanted.set)
        while True:
            began = time.monotonic()
            await self.update()
            if self.state is State.CURRENT:
                await asyncio.sleep(min(_LONGEST_REST, _REST_FACTOR * (time.monotonic() - began)))
            await self._is_wanted.wait()
            await asyncio.sleep(_QUIET_SECONDS)
            self._is_wanted.clear()

    async def choose(self, *, existing: bool) -> None:
        if await self._files.choose(existing=existing):
            self._device.update({_SEEN: None, _WRITTEN: None, HAS_CHANGED: True})
            await self.update(ask=True)

    async def stop(self) -> None:
        """The file stays as it is."""
        await self._files.forget()
        self._device.update({_SEEN: None, _WRITTEN: None})
        await self.update()

    async def update(self, *, ask: bool = False, overwrite: bool = False) -> None:
        async with self._writing:
            try:
                self.file = await self._files.remembered()  # another tab may have chosen
                self.state = await self._update(self.file, ask, overwrite) if self.file else State.OFF
            except DiskError as error:
                self.state, self.problem = State.FAILED, str(error)
        self.changed.emit()

    async def _update(self, file: ChosenFile, ask: bool, overwrite: bool) -> State:
        if not await file.is_allowed(ask=ask):
            return State.NOT_ALLOWED
        version = await file.version()
        is_as_left = self._seen(version) == self._device.get(_SEEN)
        if not (is_as_left or overwrite) and (obstacle := await self._obstacle(await file.read())):
            return obstacle
        if is_as_left and not self._device.get(HAS_CHANGED):
            return State.CURRENT
        self._device.set(HAS_CHANGED, None)
        try:
            await self._write(file, version)
        except BaseException:
            self._device.set(HAS_CHANGED, True)
            raise
        return State.CURRENT

    async def _write(self, file: ChosenFile, version: str) -> None:
        failures = self._store.archive.failures
        parts = [part async for part, _ in in_slices(backup_parts(self._store))]
        if self._store.archive.failures > failures:
            raise DiskError("The browser’s database could not be read, so the file was left as it is.")
        if await file.version() != version:
            self._is_wanted.set()
            raise DiskError("Something else was writing the file. Kibitz will try again.")
        await file.write(parts)
        self._device.update({_SEEN: self._seen(await file.version()), _WRITTEN: self._store.now()})
        await note_backup(self._store)

    def _seen(self, version: str) -> list[object]:
        """After damage here, the file may have the only sound copy."""
        return [version, len(self._store.records.keys(DAMAGED))]

    async def _obstacle(self, content: bytes) -> State | None:
        if not content.strip():
            return None
        try:
            backup = read_backup(content)
            async for _ in in_slices(check_limits(backup)):
                pass
        except BackupError:
            return State.NO_BACKUP
        return State.HOLDS_MORE if await holds_more(self._store, backup) else None
