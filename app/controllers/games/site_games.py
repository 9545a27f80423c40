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
from app.sites.games.accounts import Account, Accounts
from app.sites.games.site import Games, SiteError, SiteGame, Trouble, user_name
from app.store.profiles import FIRST_PROFILE_NAME

FIRST_GAMES = 200
_BATCH = 10
_REST = 60  # seconds that Lichess asks for after a 429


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
        self._rests = services.profile.document("site-rests")
        self._work = Slot(scope)
        self._importer = Importer(self._library)
        self.accounts = Accounts(services.profile)
        self.account: Account | None = None
        self.end: Stop | Trouble | None = None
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

    def fetch(self, site_id: str, typed_name: str, older: int = 0) -> None:
        """The games since the last fetch, and then `older` ones. A new name gets `FIRST_GAMES` by default."""
        if self.is_fetching:
            return
        self._importer = Importer(self._library, origin=Origin.SITE)
        self.received = self.expected = self.variants = 0
        self.end, self.new_start = None, ""
        try:
            self.account = account = self.accounts.named(site_id, user_name(typed_name))
        except SiteError as error:
            self.account = Account(site_id, "")
            self._finish(error.trouble)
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

    def _finish(self, end: Stop | Trouble) -> None:
        self.end = end
        self.changed.emit()

    async def _fetch_noted(self, account: Account) -> None:
        with under_way(self._services, Job.FETCH, account.name):
            await self._fetch(account)

    async def _fetch(self, account: Account) -> None:
        site, http, now = account.site, self._services.platform.http, self._services.now
        refused_at = self._rests.parsed(lambda _, time: float(time)).get(account.site_id, 0)
        if 0 <= now() - refused_at < _REST:
            self._finish(Trouble.RATE_LIMIT)
            return
        try:
            if account.newest:
                await self._take(account, site.newer(http, account.name, account.newest))
            if account.owed and self._importer.has_room:
                self.expected = self.received + account.owed
                await self._take(account, site.older(http, account.name, account.oldest, account.owed))
        except SiteError as error:
            if error.trouble is Trouble.RATE_LIMIT:
                self._rests.set(account.site_id, now())
            self._finish(error.trouble)
            return
        if self._importer.has_room:
            account.owed = 0
            self.accounts.keep(account)
        self._finish(Stop.COMPLETE if self._importer.has_room else Stop.NO_ROOM)

    async def _take(self, account: Account, games: Games) -> None:
        batch: list[SiteGame] = []
        try:
            async with contextlib.aclosing(games):
                async for game in games:
                    batch.append(game)
                    if len(batch) == _BATCH:
                        await self._store(account, batch)
                        batch = []
                    if not self._importer.has_room:
                        return
        except SiteError:
            await self._store(account, batch)
            raise
        await self._store(account, batch)

    async def _store(self, account: Account, batch: Sequence[SiteGame]) -> None:
        if text := "\n\n".join(game.pgn for game in batch if game.pgn):
            await self._importer.add_text(text)
        if not (batch and self._importer.has_room):
            return
        is_first = account.newest is None
        for game in batch:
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
