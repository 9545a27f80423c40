"""A profile's dealings with Lichess. They outlive screens: an open stream is one's presence in a game."""

import contextlib
from collections.abc import Callable

from app.controllers.device import Device
from app.controllers.lasting.lichess_table import Table
from app.core.tasks import Scope
from app.library.library import Library
from app.sites.lichess_play.api import Json, LichessError
from app.sites.lichess_play.server_game import RUNNING, fold_game, is_over
from app.sites.lichess_play.shared_stream import Fold, SharedStream
from app.sites.lichess_play.sign_in import ACCOUNT_KEY, Account, SignIn


class Lichess:
    def __init__(self, device: Device, library: Library, scope: Scope) -> None:
        self._device, self._library = device, library
        self._storage = device.platform.private
        self._tables: dict[str, Table] = {}
        self.sign_in = SignIn(device.platform.http, device.now, self._storage, library.profile.id)
        scope.on_close(self._leave_tables)
        self.api = self.sign_in.api
        self.sign_in.changed.connect(self._account_changed)
        kept = {ACCOUNT_KEY + id for id in device.store.profile_names()}
        for key in self._storage.keys():  # noqa: SIM118
            if key.startswith(ACCOUNT_KEY) and key not in kept:  # its profile was deleted
                self._storage.remove(key)

    @property
    def account(self) -> Account | None:
        return self.sign_in.account

    def stream(
        self, path: str, fold: Fold, scope: Scope, is_finished: Callable[[Json], bool] = lambda state: False
    ) -> SharedStream:
        name, device = f"{self.account.id if self.account else ''}{path}", self._device
        return SharedStream(
            self.api,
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
            stream = self.stream(f"/api/board/game/stream/{id}", fold_game, scope := Scope(), is_over)
            self._tables[id] = Table(
                self._device, self._library, self.api, self.account.id, id, stream, scope
            )
        return self._tables[id]

    async def check_whether_over(self, id: str) -> None:
        """For a game that no tab may be following any more. It needs no sign-in."""
        with contextlib.suppress(LichessError):
            status = (await self.api.call("GET", f"/game/export/{id}?moves=false")).get("status")
            if status and status not in RUNNING:
                self._device.fair_play.note_end(id)

    def _account_changed(self) -> None:
        if account := self.account:
            if not self._library.identity.is_own_name(account.name):
                self._library.identity.answer_names({account.name: True})
        else:
            for table in self._tables.values():
                table.close()

    def _leave_tables(self) -> None:
        """A game whose clock is running stays followed to its end, or the opponent could claim it."""
        for table in self._tables.values():
            if table.game is None or not table.server.pace.is_real_time:
                table.close()
