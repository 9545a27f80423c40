"""A stream that stays open through breaks, and that all tabs share.

Lichess closes a stream when the same browser opens it again, so two tabs would fight over it. One tab leads:
it reads the stream and tells the state. The others follow, and the next takes over when its lock ends.
"""

import asyncio
import contextlib
import json
from collections.abc import AsyncGenerator, Callable

from app.core.signals import Signal
from app.core.tabs import Tabs
from app.core.tasks import Scope, Slot
from app.sites.client import Call, Client, Json, SiteError, Trouble
from app.store.envelope import MALFORMED
from app.wording.sites import CUT_OFF

_RETRY_SECONDS = (0.5, 1, 2, 4)

# Takes the state, an event and the time, and gives the new state. The first event of a connection is None.
Fold = Callable[[Json, Json | None, float], Json]


class SharedStream:
    """It runs until its scope closes, Lichess refuses it, or `is_finished` says so of the state."""

    def __init__(
        self,
        client: Client,
        kind: Call,
        path: str,
        fold: Fold,
        *,
        name: str,
        tabs: Tabs,
        now: Callable[[], float],
        scope: Scope,
        is_finished: Callable[[Json], bool] = lambda state: False,
    ) -> None:
        self.client, self._kind, self._path = client, kind, path
        self._fold, self._is_finished = fold, is_finished
        self._name, self._tabs, self._now = f"lichess-stream:{name}", tabs, now
        self._reading = Slot(scope)
        self._ended = asyncio.Event()
        self.state: Json = {}
        self.is_connected = False
        self.problem: SiteError | None = None
        self.changed: Signal[[]] = Signal()
        scope.on_close(tabs.listen(self._name, self._hear))
        scope.run(self._lead())
        self._tabs.tell(self._name, json.dumps("state?"))

    @property
    def has_stopped(self) -> bool:
        return self._ended.is_set()

    def reconnect(self) -> None:
        """Have the state read afresh, as when a move's fate is unknown."""
        self._tabs.tell(self._name, json.dumps("afresh!"))

    async def _lead(self) -> None:
        async with self._tabs.alone(self._name):
            self._reading.start(self._read())
            await self._ended.wait()

    def _hear(self, text: str) -> None:
        match json.loads(text), self._reading.is_busy:
            case "state?", True:
                self._publish()
            case "afresh!", True:
                self._reading.start(self._read())
            case [dict(state), bool(is_connected)], False if not self.has_stopped:
                self._take(state, is_connected=is_connected)

    async def _read(self) -> None:
        failures = 0
        while not self.has_stopped:
            began = self._now()
            try:
                async with contextlib.aclosing(self.client.stream(self._kind, self._path)) as events:
                    await self._fold_all(events)
                problem = self.client.error(CUT_OFF, Trouble.CUT_OFF)
            except SiteError as error:
                problem = error
            if self.has_stopped:
                return
            if not problem.may_pass:
                self._ended.set()
            self.is_connected, self.problem = False, problem
            self._publish()
            self.changed.emit()
            failures = (
                0 if self._now() - began > _RETRY_SECONDS[-1] else min(failures + 1, len(_RETRY_SECONDS) - 1)
            )
            await asyncio.sleep(max(self.client.rest_left(self._kind), _RETRY_SECONDS[failures]))

    async def _fold_all(self, events: AsyncGenerator[Json, None]) -> None:
        is_first, state = True, self.state
        async for event in events:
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
            if self._is_finished(state):
                self._ended.set()
            self.changed.emit()

    def _publish(self) -> None:
        self._tabs.tell(self._name, json.dumps([self.state, self.is_connected]))
