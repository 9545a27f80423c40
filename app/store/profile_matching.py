"""Which profile here a backup's profile is.

The first profile of every browser has the id `main`, so ids alone cannot tell. Each profile therefore has
identities: random names that go with it into backups. It gains one from each profile merged into it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from app.game.fingerprint import short_hash
from app.store.archive import COLLECTION, GAME
from app.store.profiles import FIRST_PROFILE, FIRST_PROFILE_NAME, Store
from app.store.work import work_in_documents

IDENTITIES = "profile-identities"  # profile ids by identity


@dataclass(frozen=True)
class Visitor:
    """A profile in a backup. The first profile of a version 1 backup has no identity."""

    id: str
    name: str
    games: tuple[str, ...]  # their ids
    identities: tuple[str, ...]

    @property
    def own_id(self) -> str:
        """Its id as a profile of its own here, the same at each restore."""
        return self.identities[0] if self.identities else short_hash(self.name)


@dataclass(frozen=True)
class Match:
    """`home` is the id that the visitor gets here. Unless `is_certain`, it is a guess to be confirmed."""

    visitor: Visitor
    home: str
    is_certain: bool


def identify_first_profile(store: Store) -> None:
    """The ids of the others are random, and serve as their identities."""
    identities = store.document(IDENTITIES)
    if FIRST_PROFILE not in identities.entries().values():
        identities.set(store.new_id(), FIRST_PROFILE)


async def match_profiles(store: Store, visitors: list[Visitor]) -> list[Match]:
    names = store.profile_names()
    known = {id: id for id in names if id != FIRST_PROFILE} | store.document(IDENTITIES).entries()
    homes = {each.id: str(known[mark]) for each in visitors for mark in each.identities if mark in known}
    certain = set(homes)
    free = {name.casefold(): id for id, name in names.items() if id not in homes.values()}
    is_blank = await _is_first_profile_blank(store)
    for each in visitors:
        namesake = each.own_id if each.own_id in names else free.pop(each.name.casefold(), None)
        if namesake and each.id not in homes and await _may_be(store, each, namesake):
            homes[each.id] = namesake
    if (
        is_blank
        and FIRST_PROFILE not in homes.values()
        and any(each.id == FIRST_PROFILE for each in visitors)
    ):
        homes.setdefault(FIRST_PROFILE, FIRST_PROFILE)
    is_empty_here = is_blank and len(names) == 1
    return [
        Match(each, homes.get(each.id, each.own_id), is_empty_here or each.id in certain) for each in visitors
    ]


async def _may_be(store: Store, visitor: Visitor, id: str) -> bool:
    """Everyone is "Player" at first, so under that name only a game in common makes two the same."""
    if visitor.name != FIRST_PROFILE_NAME or visitor.own_id == id:
        return True
    return bool(await store.archive.texts([store.profile(id).games.key(game) for game in visitor.games]))


async def _is_first_profile_blank(store: Store) -> bool:
    if store.profile_names().get(FIRST_PROFILE) != FIRST_PROFILE_NAME:
        return False
    profile = store.profile(FIRST_PROFILE)
    unplayed = [
        game for game in profile.games.summaries() if not (game.plies or game.title or game.is_chapter)
    ]
    kept = [key for kind in (GAME, COLLECTION) for key in await store.archive.keys(f"{kind}{profile.id}:")]
    return len(kept) == len(unplayed) and not await work_in_documents(profile)


def settle_in(store: Store, visitors: list[Visitor], homes: Mapping[str, str]) -> None:
    """Make the profiles that are new or were deleted here, and remember who is who."""
    names = store.profile_names()
    for each in visitors:
        if names.get(home := homes[each.id], FIRST_PROFILE_NAME) == FIRST_PROFILE_NAME:
            taken = {name.casefold() for id, name in names.items() if id != home}
            spellings = (each.name, *(f"{each.name} {number}" for number in range(2, len(names) + 3)))
            names[home] = next(name for name in spellings if name.casefold() not in taken)
    if names != store.profile_names():
        store.document("profiles").update(names)
    identities = store.document(IDENTITIES)
    learnt = {mark: homes[each.id] for each in visitors for mark in each.identities}
    if learnt := {mark: home for mark, home in learnt.items() if identities.get(mark) != home}:
        identities.update(learnt)
