"""Local profiles, which stand in for accounts."""

import random
from collections.abc import Callable, Iterable

from app.core.signals import Signal
from app.store.archive import COLLECTION, GAME, PAGE, Archive
from app.store.backend import Database
from app.store.derived import DERIVED, Derived
from app.store.document import DOCUMENT, Document, stamped_entries
from app.store.envelope import unseal
from app.store.games import GameRecords
from app.store.merging import merge_game
from app.store.pages import Pages
from app.store.records import Records
from app.store.settings import Settings, read_settings

# An id names a profile within one browser. Between browsers, see app/store/profile_matching.py.
FIRST_PROFILE = "main"
FIRST_PROFILE_NAME = "Player"


class Profile:
    """Everything that belongs to one person."""

    def __init__(self, store: "Store", id: str) -> None:
        self.id = id
        self._store = store
        self.games = GameRecords(store.records, id, store.now, store.new_id)
        self._derived: dict[str, Derived] = {}
        self._last_name = store.profile_names().get(id, FIRST_PROFILE_NAME)

    @property
    def name(self) -> str:
        """Once it is deleted, the name that it had."""
        self._last_name = self._store.profile_names().get(self.id, self._last_name)
        return self._last_name

    @property
    def own_name(self) -> str:
        """Empty until the person has given one."""
        return "" if self.is_nameless else self.name

    @property
    def is_nameless(self) -> bool:
        return self.name == FIRST_PROFILE_NAME

    @property
    def exists(self) -> bool:
        return self.id in self._store.profile_names()

    async def load(self, *names: str) -> None:
        """Make all of its documents ready for use, or those that are named."""
        for name in names:
            await self._store.pages.load_document(f"{self.id}:{name}")
        if not names:
            await self._store.pages.load_profile(self.id)

    def document(self, name: str) -> Document:
        return self._store.document(f"{self.id}:{name}")

    def derived(self, name: str) -> Derived:
        if name not in self._derived:
            self._derived[name] = Derived(self._store.archive, self.id, name)
        return self._derived[name]

    @property
    def settings(self) -> Settings:
        return read_settings(self.document("settings").entries())


class Store:
    def __init__(
        self, records: Records, now: Callable[[], float], rng: random.Random, database: Database | None = None
    ) -> None:
        """Without a database, everything is kept in `records`."""
        self.records = records
        self.archive = Archive(records, database)
        self.now = now
        self._rng = rng
        self.pages = Pages(records, self.archive, now, self.new_id)
        self.loss_found: Signal[[str]] = Signal()  # with what the browser has cleared, in words
        self._profiles: dict[str, Profile] = {}
        records.overtaken.connect(self._merge)
        self._recover_profiles()

    def new_id(self) -> str:
        return f"{self._rng.getrandbits(48):012x}"

    def document(self, name: str) -> Document:
        """A document of the whole device. A profile's own come from `Profile.document`."""
        return self.pages.document(name)

    def profile_names(self) -> dict[str, str]:
        """By id. There is always at least one."""
        names = {id: str(name) for id, name in self.document("profiles").entries().items()}
        return names or {FIRST_PROFILE: FIRST_PROFILE_NAME}

    def profile(self, id: str) -> Profile:
        if id not in self._profiles:
            self._profiles[id] = Profile(self, id)
        return self._profiles[id]

    def last_profile(self) -> Profile:
        names = self.profile_names()
        id = str(self.document("device").get("profile"))
        return self.profile(id if id in names else next(iter(names)))

    def remember_profile(self, id: str) -> None:
        self.document("device").set("profile", id)

    def create_profile(self, name: str) -> Profile:
        id = self.new_id()
        profiles = self.document("profiles")
        implied = {} if profiles.entries() else self.profile_names()
        profiles.update({**implied, id: name})
        return self.profile(id)

    def rename_profile(self, id: str, name: str) -> None:
        self.document("profiles").set(id, name)

    async def delete_profile(self, id: str) -> None:
        """Remove a profile with its games and documents. Its name goes last, so that nothing is orphaned."""
        kinds = (GAME, COLLECTION, DERIVED, PAGE, DOCUMENT)
        await self.archive.remove([key for kind in kinds for key in await self.archive.keys(f"{kind}{id}:")])
        await self.pages.load_profile(id, afresh=True)
        self.document("profiles").set(id, None)

    def adopt_profiles(self, ids: Iterable[str]) -> bool:
        """List those that have records but no name. Says whether there were any."""
        names = self.profile_names()
        unknown = sorted(id for id in set(ids) - names.keys() if id.isalnum())
        for number, id in enumerate(unknown, len(names)):
            names[id] = f"Recovered profile {number}"
        if unknown:
            self.document("profiles").update(names)
        return bool(unknown)

    def _merge(self, key: str, text: str) -> None:
        if key.startswith((GAME, COLLECTION)):
            if (home := merge_game(self.records, key, text)) != key:
                self.archive.copied.emit(home)
        elif key.startswith(DOCUMENT):
            self.document(key.removeprefix(DOCUMENT)).merge(stamped_entries(unseal(text)))

    def _recover_profiles(self) -> None:
        """If the list of profiles is damaged, their records' keys still tell who there was."""
        profiles = self.document("profiles")
        if self.records.text(profiles.key) is None or profiles.entries():
            return
        if self.records.text(profiles.key) is not None:
            return  # it was not set aside, and must stay as it is
        keys = (key.split(":") for key in self.records.keys(GAME) + self.records.keys(DOCUMENT))
        self.adopt_profiles(parts[1] for parts in keys if len(parts) > 2)
