"""A browser may clear one of the two stores. Each knows enough of the other to notice, and to go on."""

from app.store.archive import BY_CHANGE, COLLECTION, IMPORTED_PUZZLES, PAGE
from app.store.document import stamped_entries
from app.store.envelope import MALFORMED, NewerRecordError, seal, unseal
from app.store.profile_matching import IDENTITIES
from app.store.profiles import Store
from app.store.records import DAMAGED

_COPY = "copy:"  # in the database, before the name of a document
_COPIED = ("profiles", IDENTITIES)
_HOLDS_WORK = "database_holds_work"  # of the device's document
_OF_PROFILES = (BY_CHANGE, COLLECTION, PAGE)

_ADVICE = "A backup brings them back."
_LOCAL_STORAGE_GONE = (
    "The browser has cleared part of Kibitz’s storage: your settings, your recent games and your latest "
    f"progress are gone. {_ADVICE} Profiles, imported games and whatever is older are still here."
)
_DATABASE_GONE = (
    "The browser has cleared Kibitz’s database: your imported and older games, collections, and older "
    f"progress are gone. {_ADVICE} Profiles, settings and recent games are still here."
)


class Witness:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._device = store.document("device")
        self._copies: dict[str, str] = {}

    async def recover(self) -> None:
        """Find the profiles that only the database knows, and say what is gone."""
        store = self._store
        self._copies = await store.archive.texts([_COPY + name for name in _COPIED])
        owners = await self._owners()
        if not store.archive.is_working:
            return
        was_here = self._device.get(_HOLDS_WORK)
        if was_here and not self._copies:
            self._device.set(_HOLDS_WORK, False)
            store.loss_found.emit(_DATABASE_GONE)
        is_cleared = was_here is None and bool(self._copies)
        for name in _COPIED if is_cleared else ():
            try:
                store.document(name).merge(stamped_entries(unseal(self._copies[_COPY + name])))
            except (NewerRecordError, *MALFORMED):
                continue
        is_cleared |= store.adopt_profiles(owners)
        if is_cleared and not store.records.keys(DAMAGED):  # damage has its own message
            store.loss_found.emit(_LOCAL_STORAGE_GONE)

    async def take_note(self) -> None:
        store = self._store
        if not store.archive.is_working or store.records.unsaved or not store.records.sizes():
            return
        if self._device.get(_HOLDS_WORK) is None:
            self._device.set(_HOLDS_WORK, False)  # first, or the copies would tell of a loss
        copies = {_COPY + name: seal({}, store.document(name).stamped()) for name in _COPIED}
        if copies != self._copies and not store.records.unsaved and await store.archive.commit(copies):
            self._copies = copies
        if self._copies and not self._device.get(_HOLDS_WORK) and await self._holds_work():
            self._device.set(_HOLDS_WORK, True)

    async def _holds_work(self) -> bool:
        return bool(await self._owners() or await self._store.archive.keys(IMPORTED_PUZZLES))

    async def _owners(self) -> set[str]:
        """The ids of the profiles that have anything in the database. One key of each is read."""
        owners = set()
        for kind in _OF_PROFILES:
            after = ""
            while page := await anext(self._store.archive.pages(kind, 1, after), None):
                owners.add(id := next(iter(page)).split(":")[1])
                after = f"{kind}{id};"  # the character after the colon
        return owners
