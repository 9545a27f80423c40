"""A profile's dealings with Lichess. They outlive screens: an open stream is one's presence in a game."""

import contextlib
from collections.abc import Callable

from app.controllers.lichess.table import Table
from app.controllers.services import Services
from app.core.tasks import Scope
from app.sites.lichess_play.api import Json, LichessError
from app.sites.lichess_play.server_game import RUNNING, fold_game, is_over
from app.sites.lichess_play.shared_stream import Fold, SharedStream
from app.sites.lichess_play.sign_in import ACCOUNT_KEY, Account, SignIn


class Lichess:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._library = services.library
        self._storage = services.platform.private
        self._tab_id = services.store.new_id()
        self._tables: dict[str, Table] = {}
        self.sign_in = SignIn(services.platform.http, services.now, self._storage, services.profile.id)
        self.api = self.sign_in.api
        self.sign_in.changed.connect(self._account_changed)
        kept = {ACCOUNT_KEY + id for id in services.store.profile_names()}
        for key in self._storage.keys():  # noqa: SIM118
            if key.startswith(ACCOUNT_KEY) and key not in kept:  # its profile was deleted
                self._storage.remove(key)

    @property
    def account(self) -> Account | None:
        return self.sign_in.account

    def stream(
        self, path: str, fold: Fold, scope: Scope, is_finished: Callable[[Json], bool] = lambda state: False
    ) -> SharedStream:
        services, name = self._services, f"{self.account.id if self.account else ''}{path}"
        stream = SharedStream(
            self.api,
            path,
            fold,
            name=name,
            storage=self._storage,
            tab_id=self._tab_id,
            now=services.now,
            scope=scope,
            is_finished=is_finished,
        )
        scope.watch(services.page_closing, stream.step_down)
        return stream

    def table(self, id: str) -> Table:
        """The account's game of this id, which is followed from now on."""
        assert self.account
        self._tables = {key: table for key, table in self._tables.items() if table.is_kept}
        if id not in self._tables:
            stream = self.stream(f"/api/board/game/stream/{id}", fold_game, scope := Scope(), is_over)
            self._tables[id] = Table(
                self._services, self._library, self.api, self.account.id, id, stream, scope
            )
        return self._tables[id]

    async def check_whether_over(self, id: str) -> None:
        """For a game that no tab may be following any more. It needs no sign-in."""
        with contextlib.suppress(LichessError):
            status = (await self.api.call("GET", f"/game/export/{id}?moves=false")).get("status")
            if status and status not in RUNNING:
                self._services.fair_play.note_end(id)

    def _account_changed(self) -> None:
        if account := self.account:
            if not self._library.identity.is_own_name(account.name):
                self._library.identity.answer_names({account.name: True})
        else:
            for table in self._tables.values():
                table.close()
