"""A profile's dealings with Lichess. They outlive screens: an open stream is one's presence in a game."""

import contextlib
from collections.abc import Callable

from app.controllers.device import SIGN_IN_KEY, Device
from app.controllers.lasting.lichess_games import ENTRY, RunningGames
from app.controllers.lasting.lichess_table import Table
from app.core.tasks import Scope
from app.library.library import Library
from app.sites.client import Call, Json, SiteError
from app.sites.games.lichess import RUNNING, export_game
from app.sites.http import LICHESS
from app.sites.lichess_play.server_game import fold_game, is_over
from app.sites.lichess_play.shared_stream import Fold, SharedStream
from app.sites.lichess_play.sign_in import Account, SignIn


def sign_in_of(device: Device, profile_id: str) -> SignIn:
    return SignIn(device.client(LICHESS), device.platform.private, SIGN_IN_KEY + profile_id)


async def sign_out(device: Device, sign_in: SignIn) -> None:
    try:
        await sign_in.sign_out()
    except SiteError as error:
        device.say(str(error), seconds=None)


def forget_profile(device: Device, id: str) -> None:
    document = device.store.document("device")
    document.update({name: None for name in document.entries() if name.startswith(f"{ENTRY}{id}:")})


class Lichess:
    def __init__(self, device: Device, library: Library, scope: Scope) -> None:
        self._device, self._library = device, library
        self._tables: dict[str, Table] = {}
        self.sign_in = sign_in_of(device, library.profile.id)
        self.client = self.sign_in.client
        self.games = RunningGames(device, library, self.sign_in, scope, self._has_table)
        scope.on_close(self._leave_tables)
        self.sign_in.changed.connect(self._account_changed)
        storage, kept = device.platform.private, {SIGN_IN_KEY + id for id in device.store.profile_names()}
        for key in storage.keys():  # noqa: SIM118
            if key.startswith(SIGN_IN_KEY) and key not in kept:  # version 2 left those of deleted profiles
                storage.remove(key)

    @property
    def account(self) -> Account | None:
        return self.sign_in.account

    def stream(
        self,
        kind: Call,
        path: str,
        fold: Fold,
        scope: Scope,
        is_finished: Callable[[Json], bool] = lambda state: False,
    ) -> SharedStream:
        name, device = f"{self.account.id if self.account else ''}{path}", self._device
        return SharedStream(
            self.client,
            kind,
            path,
            fold,
            name=name,
            tabs=device.platform.tabs,
            now=device.now,
            scope=scope,
            is_finished=is_finished,
        )

    def table(self, id: str) -> Table:
        """The account's game of this id, which is followed from now on."""
        assert self.account
        self._tables = {key: table for key, table in self._tables.items() if table.is_kept}
        if id not in self._tables:
            stream = self.stream(
                Call.GAME, f"/api/board/game/stream/{id}", fold_game, scope := Scope(), is_over
            )
            self._tables[id] = Table(
                self._device, self._library, self.games, self.account.id, id, stream, scope
            )
        return self._tables[id]

    async def check_whether_over(self, id: str) -> None:
        """For a game that no tab may be following any more. It needs no sign-in."""
        self.games.ask_soon()
        with contextlib.suppress(SiteError):
            status = (await export_game(self.client, id)).get("status")
            if status and status not in RUNNING:
                self._device.fair_play.note_end(id)

    def _has_table(self, id: str) -> bool:
        return id in self._tables and self._tables[id].is_kept

    def _account_changed(self) -> None:
        if account := self.account:
            if not self._library.identity.is_own_name(account.name):
                self._library.identity.answer_names({account.name: True})
        else:
            self.games.clear()
            for table in self._tables.values():
                table.close()

    def _leave_tables(self) -> None:
        """A game whose clock is running stays followed to its end, or the opponent could claim it."""
        for table in self._tables.values():
            if table.game is None or not table.server.pace.is_real_time:
                table.close()
