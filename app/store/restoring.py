"""Merging a backup in. Nothing here is removed, and a second restore changes nothing."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping

import chess

from app.store.archive import COLLECTION, GAME, NoRoomError, belongs
from app.store.backup import DEVICE, Backup
from app.store.document import stamped_entries
from app.store.envelope import MALFORMED, NewerRecordError, Record, unseal
from app.store.game_record import decode_summary
from app.store.merging import Outcome, placed
from app.store.profile_matching import IDENTITIES, match_profiles, settle_in
from app.store.profiles import Store
from app.store.records import DAMAGED
from app.store.space import has_room

_AT_ONCE = 100
_NOT_MERGED = (DEVICE, "doc:profiles", f"doc:{IDENTITIES}")
_WORKED_OUT_AGAIN = ":game-digests"  # the first release kept these among the documents


class Restore:
    """`counts` is always true of what has been stored, also when the steps are broken off."""

    def __init__(self, store: Store, backup: Backup) -> None:
        self._store = store
        self._backup = backup
        self._homes: Mapping[str, str] = {}
        self.counts: Counter[Outcome] = Counter()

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
        settle_in(self._store, visitors, self._homes)
        # Progress comes first: it is small, and no file of games can replace it.
        keys = sorted(self._backup.records, key=lambda key: not key.startswith("doc:"))
        for start in range(0, len(keys), _AT_ONCE):
            outcomes = await self._restore(keys[start : start + _AT_ONCE])
            self.counts.update(outcomes)
            for outcome in outcomes:
                yield outcome

    async def _restore(self, keys: list[str]) -> list[Outcome]:
        outcomes, games = [], {}
        for key in keys:
            try:
                if key.startswith((GAME, COLLECTION)):
                    games[self._key_here(key)] = self._checked(key, unseal(self._backup.records[key]))
                else:
                    outcomes.append(self._restore_other(key, self._backup.records[key]))
            except NewerRecordError:
                outcomes.append(Outcome.NEWER)
            except MALFORMED:
                outcomes.append(Outcome.DAMAGED)
        twins = len(keys) - len(outcomes) - len(games)  # of profiles that were merged into one
        return outcomes + await self._restore_games(games) + [Outcome.GAME_KNOWN] * twins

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
        for key in texts:
            store.records.give_up_damaged(key)
        here = await store.archive.texts(list(texts))
        for key in [key for key in here if here[key] != texts[key]]:
            await store.archive.decoded(key, here.pop(key), Record.body)  # sets a damaged one aside
            here |= await store.archive.texts([key])

        async def look_up(key: str) -> str | None:
            return here.get(key) if key in texts else await store.archive.text(key)

        far: dict[str, tuple[str, Outcome]] = {}
        for key, theirs in texts.items():
            home, text, outcome = await placed(key, theirs, look_up)
            if key.startswith(GAME) and outcome is Outcome.GAME_ADDED and belongs(home, text):
                far[home] = text, outcome
            elif outcome is not Outcome.GAME_KNOWN and not await self._put({home: text}):
                outcomes.append(Outcome.NO_ROOM)
            else:
                outcomes.append(outcome if key.startswith(GAME) else Outcome.MERGED)
                if outcome is Outcome.GAME_UPDATED:
                    store.archive.changed_elsewhere.emit([home])
        is_stored = await self._put({key: text for key, (text, _) in far.items()})
        return outcomes + [outcome if is_stored else Outcome.NO_ROOM for _, outcome in far.values()]

    async def _put(self, texts: dict[str, str]) -> bool:
        try:
            await self._store.archive.put(texts)
        except NoRoomError:
            return False
        return self._store.records.unsaved.keys().isdisjoint(texts)

    def _restore_other(self, key: str, text: str) -> Outcome:
        records = self._store.records
        if key.startswith(DAMAGED):
            if records.text(key) is None and has_room(records, len(text)):
                records.write(key, text)
            return Outcome.MERGED
        entries = stamped_entries(unseal(text)) if key.startswith("doc:") else None
        if entries is None:
            raise NewerRecordError
        is_of_a_profile = key.count(":") > 1
        is_orphan = is_of_a_profile and key.split(":")[1] not in self._homes
        if key in _NOT_MERGED or key.endswith(_WORKED_OUT_AGAIN) or is_orphan:
            return Outcome.MERGED
        key = self._key_here(key) if is_of_a_profile else key
        growth = len(text) - len(records.text(key) or "")
        is_repair = records.give_up_damaged(key)
        if growth > 0 and not is_repair and not has_room(records, growth):
            return Outcome.NO_ROOM
        self._store.document(key.removeprefix("doc:")).merge(entries)
        records.changed_elsewhere.emit(key)
        return Outcome.NO_ROOM if key in records.unsaved else Outcome.MERGED
