"""Merging a backup in. Nothing here is removed, and a second restore changes nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Mapping

import chess

from app.store.archive import COLLECTION, GAME, IMPORTED_PUZZLES, PAGE, NoRoomError, belongs
from app.store.backup import Backup
from app.store.document import DOCUMENT, TAIL, Stamped, latest, stamped_entries
from app.store.envelope import MALFORMED, NewerRecordError, Record, seal, unseal
from app.store.game_record import decode_summary
from app.store.merging import Outcome, placed
from app.store.pages import document_of
from app.store.profile_matching import match_profiles, settle_in
from app.store.profiles import Store
from app.store.records import DAMAGED
from app.store.restoring_documents import additions, with_long_analyses
from app.store.space import has_room
from app.store.upkeep import RECENT_GAMES
from app.store.work import is_work

_AT_ONCE = 100
_FEW_ENTRIES = 100  # more go straight to the database
# The first release kept digests among the documents. A long analysis comes in with the other analyses.
_NOT_MERGED = re.compile(r"game-digests|analysis-.*")
_PUZZLE_ROW = re.compile(r"^([^,\n]+),[^,\n]+,[^,\n]+,[0-9]{1,5},[^,\n]*$", re.MULTILINE)


async def holds_more(store: Store, backup: Backup) -> bool:
    """Whether a restore would bring any work."""
    trial = Restore(store, backup, is_trial=True)
    async for _ in trial.steps():
        if trial.brings_work:
            break
    return trial.brings_work or bool(trial.counts[Outcome.NEWER])


class Restore:
    """`counts` is always true of what has been stored, also when the steps are broken off."""

    def __init__(self, store: Store, backup: Backup, *, is_trial: bool = False) -> None:
        """A trial stores nothing."""
        self._store = store
        self._backup = backup
        self._is_trial = is_trial
        self._homes: Mapping[str, str] = {}
        self._recent: set[str] = set()
        self.counts: Counter[Outcome] = Counter()
        self.brings_work = False

    @property
    def is_whole(self) -> bool:
        missed = (Outcome.NO_ROOM, Outcome.DAMAGED, Outcome.NEWER)
        return self.counts.total() == len(self._backup.records) and not any(
            self.counts[each] for each in missed
        )

    async def steps(self, homes: Mapping[str, str] | None = None) -> AsyncIterator[Outcome]:
        """One for each record. `homes` has the id here of each of the backup's profiles; else the guess."""
        visitors = self._backup.visitors()
        self._homes = homes or {
            each.visitor.id: each.home for each in await match_profiles(self._store, visitors)
        }
        if not self._is_trial:
            settle_in(self._store, visitors, self._homes)
        for home in set(self._homes.values()):
            await self._store.pages.load_profile(home, afresh=True)
        # Progress comes first: no file of games can replace it.
        for part in (self._restore_documents(), self._restore_others()):
            async for outcome in part:
                self.counts[outcome] += 1
                yield outcome
        keys = [key for key in self._backup.records if key.startswith((GAME, COLLECTION))]
        self._recent = self._latest_played(keys)
        for start in range(0, len(keys), _AT_ONCE):
            outcomes = await self._restore_batch(keys[start : start + _AT_ONCE])
            self.counts.update(outcomes)
            for outcome in outcomes:
                yield outcome

    # Documents

    async def _restore_documents(self) -> AsyncIterator[Outcome]:
        documents: defaultdict[str, Stamped] = defaultdict(dict)
        sound: Counter[str] = Counter()
        for key in sorted(self._backup.records, key=lambda key: not key.startswith(PAGE)):  # oldest first
            if not key.startswith((DOCUMENT, PAGE)):
                continue
            name = document_of(key) if key.startswith(PAGE) else key.removeprefix(DOCUMENT).removesuffix(TAIL)
            try:
                entries = stamped_entries(unseal(self._backup.records[key]))
            except (NewerRecordError, *MALFORMED) as error:
                yield _failure(error)
                continue
            documents[name].update(latest(documents[name], entries))
            sound[name] += 1
            if sound[name] > 1:
                yield Outcome.MERGED
        for name in sound:
            yield await self._restore_document(name, documents)

    async def _restore_document(self, name_there: str, documents: Mapping[str, Stamped]) -> Outcome:
        store, (visitor, _, name) = self._store, name_there.partition(":")
        if not name or visitor not in self._homes or _NOT_MERGED.fullmatch(name):
            return Outcome.MERGED  # those of the device stay with it
        profile = store.profile(self._homes[visitor])
        document, theirs = profile.document(name), documents[name_there]
        is_repair = not self._is_trial and store.records.give_up_damaged(document.key)
        ours = document.stamped()
        if name == "analyses":
            ours = with_long_analyses(ours, lambda name: profile.document(name).stamped())
            theirs = with_long_analyses(theirs, lambda name: documents.get(f"{visitor}:{name}", {}))
        changes = additions(name, ours, theirs)
        self.brings_work |= bool(changes) and is_work(document.key)
        if self._is_trial or not changes:
            return Outcome.MERGED
        is_large = is_work(document.key) and (len(changes) > _FEW_ENTRIES or len(str(changes)) > 2**16)
        if not (is_large and await store.pages.add(f"{profile.id}:{name}", changes)):
            if not is_repair and not has_room(store.records, len(seal({}, changes))):
                return Outcome.NO_ROOM
            document.merge(changes)
        store.records.changed_elsewhere.emit(document.key)
        return Outcome.NO_ROOM if document.key in store.records.unsaved else Outcome.MERGED

    async def _restore_others(self) -> AsyncIterator[Outcome]:
        records = self._store.records
        for key, text in self._backup.records.items():
            if key == IMPORTED_PUZZLES:
                yield await self._restore_puzzles(text)
            elif key.startswith(DAMAGED):
                if not self._is_trial and records.text(key) is None and has_room(records, len(text)):
                    records.write(key, text)
                yield Outcome.MERGED
            elif not key.startswith((DOCUMENT, PAGE, GAME, COLLECTION)):
                yield Outcome.NEWER

    async def _restore_puzzles(self, theirs: str) -> Outcome:
        ours = await self._store.archive.text(IMPORTED_PUZZLES) or theirs.partition("\n")[0] + "\n"
        known = set(_PUZZLE_ROW.findall(ours))
        added = "".join(f"{row[0]}\n" for row in _PUZZLE_ROW.finditer(theirs) if row[1] not in known)
        self.brings_work |= bool(added)
        if (
            added
            and not self._is_trial
            and not await self._store.archive.commit({IMPORTED_PUZZLES: ours + added})
        ):
            return Outcome.NO_ROOM
        return Outcome.MERGED

    # Games and collections

    def _latest_played(self, keys: list[str]) -> set[str]:
        """The keys here of the games that localStorage is for."""
        saved = {}
        for key in keys:
            try:
                if not belongs(key, text := self._backup.records[key]):
                    saved[self._key_here(key)] = float(unseal(text).head.get("saved", 0))
            except (NewerRecordError, *MALFORMED):
                continue
        return set(sorted(saved, key=saved.__getitem__)[-RECENT_GAMES:])

    async def _restore_batch(self, keys: list[str]) -> list[Outcome]:
        outcomes, games = [], dict[str, str]()
        for key in keys:
            try:
                home, text = self._key_here(key), self._checked(key, unseal(self._backup.records[key]))
            except (NewerRecordError, *MALFORMED) as error:
                outcomes.append(_failure(error))
                continue
            if home in games:  # two profiles are becoming one
                outcomes += await self._restore_games(games)
                games = {}
            games[home] = text
        return outcomes + await self._restore_games(games)

    def _key_here(self, key: str) -> str:
        kind, profile, name = key.split(":", 2)
        return f"{kind}:{self._homes[profile]}:{name}"

    def _checked(self, key: str, record: Record) -> str:
        """The text, with the ids that its players have here."""
        if key.startswith(COLLECTION):
            str(record.head["name"]), list(record.body()["games"])
            return record.text
        decode_summary("", record), record.body()
        for side in chess.COLOR_NAMES:
            if (player := record.head.get(side, {})).get("profile") in self._homes:
                player["profile"] = self._homes[player["profile"]]
        return record.text

    async def _restore_games(self, texts: dict[str, str]) -> list[Outcome]:
        store, outcomes = self._store, []
        for key in () if self._is_trial else texts:
            store.records.give_up_damaged(key)
        here = await store.archive.texts(list(texts))
        for key in [key for key in here if here[key] != texts[key]]:
            await store.archive.decoded(key, here.pop(key), Record.body)  # sets a damaged one aside
            here |= await store.archive.texts([key])

        async def look_up(key: str) -> str | None:
            return here.get(key) if key in texts else await store.archive.text(key)

        far: dict[str, str] = {}
        for key, theirs in texts.items():
            home, text, outcome = await placed(key, theirs, look_up)
            here[home] = text
            self.brings_work |= outcome is not Outcome.GAME_KNOWN
            is_added = key.startswith(GAME) and outcome is Outcome.GAME_ADDED
            if is_added and not (key in self._recent and has_room(store.records, len(text))):
                far[home] = text
            elif outcome is not Outcome.GAME_KNOWN and not await self._put({home: text}, at_hand=is_added):
                outcomes.append(Outcome.NO_ROOM)
            else:
                outcomes.append(outcome if key.startswith(GAME) else Outcome.MERGED)
                if outcome is Outcome.GAME_UPDATED:
                    store.archive.changed_elsewhere.emit([home])
        return outcomes + [Outcome.GAME_ADDED if await self._put(far) else Outcome.NO_ROOM] * len(far)

    async def _put(self, texts: dict[str, str], *, at_hand: bool = False) -> bool:
        try:
            if not self._is_trial:
                await self._store.archive.put(texts, at_hand=at_hand)
        except NoRoomError:
            return False
        return self._store.records.unsaved.keys().isdisjoint(texts)


def _failure(error: Exception) -> Outcome:
    return Outcome.NEWER if isinstance(error, NewerRecordError) else Outcome.DAMAGED
