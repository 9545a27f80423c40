"""A stream that stays open through breaks, and that all tabs share.

Lichess closes a stream when the same browser opens it again, so two tabs would fight over it. One tab leads:
it reads the stream and publishes the state. The others follow, and take over if it falls silent.
"""

import asyncio
import contextlib
import json
from collections.abc import AsyncGenerator, Callable

from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.sites.lichess_play.api import Api, Json, LichessError, RateLimitedError, UnreachableError
from app.store.backend import Backend, StorageError
from app.store.envelope import MALFORMED

_PREFIX = "kibitz-lichess:stream:"
_LOOK_SECONDS = 0.2
_BEAT_SECONDS = 1
_LEADER_SILENCE = 4
_RETRY_SECONDS = (0.5, 1, 2, 4)

# Takes the state, an event and the time, and gives the new state. The first event of a connection is None.
Fold = Callable[[Json, Json | None, float], Json]


class SharedStream:
    """It runs until its scope closes, Lichess refuses it, or `is_finished` says so of the state."""

    def __init__(
        self,
        api: Api,
        path: str,
        fold: Fold,
        *,
        name: str,
        storage: Backend,
        tab_id: str,
        now: Callable[[], float],
        scope: Scope,
        is_finished: Callable[[Json], bool] = lambda state: False,
    ) -> None:
        self._api = api
        self._path = path
        self._fold = fold
        self._key = _PREFIX + name
        self._storage = storage
        self._tab_id = tab_id
        self._now = now
        self._is_finished = is_finished
        self._reading = Slot(scope)
        self._beat_at = 0.0
        self.state: Json = {}
        self.is_connected = False
        self.problem: LichessError | None = None
        self.has_stopped = False
        self.changed: Signal[[]] = Signal()
        scope.on_close(self.step_down)
        scope.run(self._lead_or_follow())

    def reconnect(self) -> None:
        """Read the state afresh, as when a move's fate is unknown. This tab leads from now on."""
        if not self.has_stopped:
            self._publish()
            self._reading.start(self._read())

    def step_down(self) -> None:
        """Let another tab, or this one after a reload, take over at once."""
        self._reading.clear()
        if self._other_leader() is None:
            self._storage.remove(self._key)

    async def _lead_or_follow(self) -> None:
        while not self.has_stopped:
            if leader := self._other_leader():
                self._reading.clear()
                self._take(leader["state"], is_connected=bool(leader["connected"]))
            elif not self._reading.is_busy:
                self.reconnect()
            elif self._now() - self._beat_at >= _BEAT_SECONDS:
                self._publish()
            await asyncio.sleep(_LOOK_SECONDS)
        await asyncio.sleep(_LEADER_SILENCE)  # for the followers to see the end
        self.step_down()

    async def _read(self) -> None:
        failures = 0
        while not self.has_stopped:
            began = self._now()
            try:
                async with contextlib.aclosing(self._api.stream(self._path)) as events:
                    await self._fold_all(events)
                problem: LichessError = UnreachableError()
            except LichessError as error:
                problem = error
            if self.has_stopped or self._other_leader():
                return
            self.has_stopped = not isinstance(problem, UnreachableError | RateLimitedError)
            self.is_connected, self.problem = False, problem
            self.changed.emit()
            failures = (
                0 if self._now() - began > _RETRY_SECONDS[-1] else min(failures + 1, len(_RETRY_SECONDS) - 1)
            )
            await asyncio.sleep(max(self._api.rest_left, _RETRY_SECONDS[failures]))

    async def _fold_all(self, events: AsyncGenerator[Json, None]) -> None:
        is_first, state = True, self.state
        async for event in events:
            if self._other_leader():
                return
            with contextlib.suppress(*MALFORMED):  # an event of a new shape is passed over
                state = self._fold(self.state, None if is_first else event, self._now())
            is_first = False
            self._take(state, is_connected=True)
            self._publish()
            if self.has_stopped:
                return

    def _take(self, state: Json, *, is_connected: bool) -> None:
        if (state, is_connected) != (self.state, self.is_connected):
            self.state, self.is_connected, self.problem = state, is_connected, None
            self.has_stopped = self._is_finished(state)
            self.changed.emit()

    def _other_leader(self) -> Json | None:
        with contextlib.suppress(*MALFORMED):
            entry: Json = json.loads(self._storage.get(self._key) or "")
            if entry["tab"] != self._tab_id and abs(self._now() - entry["at"]) < _LEADER_SILENCE:
                return {"state": dict(entry["state"]), "connected": entry["connected"]}
        return None

    def _publish(self) -> None:
        self._beat_at = self._now()
        entry = {
            "tab": self._tab_id,
            "at": self._beat_at,
            "state": self.state,
            "connected": self.is_connected,
        }
        with contextlib.suppress(StorageError):  # each tab then reads for itself
            self._storage.set(self._key, json.dumps(entry))
