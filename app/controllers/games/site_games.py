"""Fetching a person's games from Lichess or Chess.com into the library."""

import contextlib
import enum
from collections.abc import Sequence

import chess

from app.controllers.profile.interruptions import Job, under_way
from app.controllers.profile.profiles import name_profile
from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Origin
from app.library.importing import Added, Importer
from app.library.ratings import withdraw_starting_rating
from app.library.site_ratings import RATED_BY, start_at, usual_rating
from app.sites.addresses import user_name_in
from app.sites.client import SiteError, Trouble
from app.sites.games.accounts import SITES, Account, Accounts
from app.sites.games.site import Games, Pending, SiteGame
from app.store.profiles import FIRST_PROFILE_NAME

FIRST_GAMES = 200
_BATCH = 10


class Stop(enum.Enum):
    """Why a fetch ended, where the site is not the cause."""

    COMPLETE = enum.auto()
    CANCELLED = enum.auto()
    NO_ROOM = enum.auto()


class SiteGamesController:
    """An account is moved on only past games that are stored, so a fetch that stops anywhere can go on."""

    def __init__(self, services: Services, scope: Scope) -> None:
        self._services = services
        self._library = services.library
        self._work = Slot(scope)
        self._importer = Importer(self._library)
        self.accounts = Accounts(services.profile)
        self.account: Account | None = None
        self.end: Stop | Trouble | None = None
        self.problem = ""  # in words, where `end` is a trouble
        self.received = 0
        self.expected = 0  # at most; 0 where that is not known
        self.variants = 0
        self.new_start = ""  # in words
        self.changed: Signal[[]] = Signal()

    @property
    def is_fetching(self) -> bool:
        return self._work.is_busy and self.end is None

    @property
    def added(self) -> int:
        return len(self._importer.new_ids) + self._importer.counts[Added.CONTINUED]

    @property
    def unreadable(self) -> int:
        return max(0, self.received - self.variants - len(self._importer.ids))

    @property
    def still_to_come(self) -> str:
        """In words."""
        account = self.account
        is_told = account and account.pending and self.end is Stop.COMPLETE
        return account.site.still_to_come(account.pending) if account and is_told else ""

    def fetch(self, site_id: str, typed_name: str, older: int = 0) -> None:
        """The games since the last fetch, and then `older` ones. A new name gets `FIRST_GAMES` by default."""
        if self.is_fetching:
            return
        self._importer = Importer(self._library, origin=Origin.SITE)
        self.received = self.expected = self.variants = 0
        self.end, self.new_start = None, ""
        try:
            self.account = account = self.accounts.named(
                site_id, user_name_in(typed_name, SITES[site_id].host)
            )
        except SiteError as error:
            self.account = Account(site_id, "")
            self._finish(error.trouble, str(error))
            return
        account.owed = older or (account.owed if account.newest else FIRST_GAMES)
        self._work.start(self._fetch_noted(account))
        self.changed.emit()

    def cancel(self) -> None:
        if self.is_fetching:
            self._work.clear()
            self._finish(Stop.CANCELLED)

    def forget(self, account: Account) -> None:
        """It may be a stranger's, so what followed from it is undone. Its games stay, as other people's."""
        profile, name = self._library.profile, account.name.casefold()
        self.accounts.forget(account)
        if name not in (each.name.casefold() for each in self.accounts.all()):
            if account.gave_name and profile.name.casefold() == name:
                name_profile(self._services, FIRST_PROFILE_NAME)
            self._library.identity.answer_names({name: False})
        withdraw_starting_rating(profile, account.gave_rating)
        self._services.say(f"The games of {account.name} no longer count as yours. They stay in Games.")
        self.account = self.end = None
        self.changed.emit()

    def _finish(self, end: Stop | Trouble, problem: str = "") -> None:
        self.end, self.problem = end, problem
        self.changed.emit()

    async def _fetch_noted(self, account: Account) -> None:
        with under_way(self._services, Job.FETCH, account.name):
            await self._fetch(account)

    async def _fetch(self, account: Account) -> None:
        site, name = account.site, account.name
        client = self._services.client(site.host)
        try:
            pending = await self._take(
                account, site.again(client, name, tuple(account.pending)), extends=False
            )
            if self._importer.has_room:
                account.pending = pending
            if account.newest and self._importer.has_room:
                await self._take(account, site.newer(client, name, account.newest))
            if account.owed and self._importer.has_room:
                self.expected = self.received + account.owed
                await self._take(account, site.older(client, name, account.oldest, account.owed))
        except SiteError as error:
            self._finish(error.trouble, str(error))
            return
        if self._importer.has_room:
            account.owed = 0
            self.accounts.keep(account)
        self._finish(Stop.COMPLETE if self._importer.has_room else Stop.NO_ROOM)

    async def _take(self, account: Account, games: Games, *, extends: bool = True) -> list[str]:
        """Gives what was told as pending. Games that are out of their turn must not extend the account."""
        batch: list[SiteGame] = []
        pending = []
        try:
            async with contextlib.aclosing(games):
                async for game in games:
                    if isinstance(game, Pending):
                        pending.append(game.name)
                        account.pending = sorted({*account.pending, game.name})
                    else:
                        batch.append(game)
                    if len(batch) == _BATCH:
                        await self._store(account, batch, extends=extends)
                        batch = []
                    if not self._importer.has_room:
                        break
        except SiteError:
            await self._store(account, batch, extends=extends)
            raise
        await self._store(account, batch, extends=extends)
        return pending

    async def _store(self, account: Account, batch: Sequence[SiteGame], *, extends: bool) -> None:
        if text := "\n\n".join(game.pgn for game in batch if game.pgn):
            await self._importer.add_text(text)
        if not (batch and self._importer.has_room):
            return
        is_first = account.newest is None
        for game in batch if extends else ():
            if account.oldest is None or game.time < account.oldest:
                account.owed = max(0, account.owed - 1)
            account.extend_to(game.time)
        self.received += len(batch)
        self.variants += sum(not game.pgn for game in batch)
        if is_first:
            await self._introduce(account)
        self.accounts.keep(account)
        self.changed.emit()

    async def _introduce(self, account: Account) -> None:
        """The name is the person's. The first names a nameless profile, and its rating sets the level."""
        name, profile = account.name, self._library.profile
        self._library.identity.answer_names({name: True})
        if self.accounts.all():
            return
        seats = [
            (game, color)
            for id in self._importer.ids[:RATED_BY]
            if (game := await self._library.load(id))
            for color in chess.COLORS
            if game.player(color).name.casefold() == name.casefold()
        ]
        if seats and profile.is_nameless:
            game, color = seats[0]
            name_profile(self._services, game.player(color).name)
            account.gave_name = True
        if rating := usual_rating(seats):
            account.gave_rating = rating
            self.new_start = start_at(profile, rating)
