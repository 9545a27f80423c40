"""Lichess forbids all help. Every tab learns here which of its games are going on."""

from typing import Any

from app.core.signals import Signal
from app.library.library import Library
from app.store.profiles import Store

_ENTRY = "games_on_lichess"  # of the device's document: by id, whether it is real-time, and its latest end
_SLACK_SECONDS = 120  # a bound that moves by less is not written again


class FairPlay:
    """A game counts until it is known to be over, or until its clocks must have run out."""

    def __init__(self, store: Store) -> None:
        self._device = store.document("device")
        self._now = store.now
        self._known = self.live_game
        self.changed: Signal[[]] = Signal()  # `live_game` has
        store.records.changed.connect(lambda key: self._look() if key == self._device.key else None)

    @property
    def live_game(self) -> str | None:
        """The id of a real-time game that is on. There is no help of any kind meanwhile."""
        return next((id for id, (is_real_time, _) in self._games().items() if is_real_time), None)

    @property
    def ids(self) -> list[str]:
        """Of correspondence games too. These may not be opened with help."""
        return list(self._games())

    async def barring(self, library: Library, game_id: str = "", text: str = "") -> str | None:
        """The game that forbids help: any real-time one, or one that this game or this text is a copy of."""
        game = await library.load(game_id) if game_id and self.ids else None
        return self.live_game or next(
            (id for id in self.ids if id in text or (game and id in game.source)), None
        )

    def note_game(self, id: str, *, is_real_time: bool, seconds: float) -> None:
        """The game will be over within so many seconds, unless it is noted again."""
        games, end = self._games(), self._now() + seconds
        if id not in games or games[id][1] < end:
            self._device.set(_ENTRY, {**games, id: [is_real_time, round(end + _SLACK_SECONDS)]})

    def note_end(self, id: str) -> None:
        if id in (games := self._games()):
            self._device.set(_ENTRY, {other: game for other, game in games.items() if other != id})

    def _games(self) -> dict[str, Any]:
        return {id: game for id, game in self._device.get(_ENTRY, {}).items() if game[1] > self._now()}

    def _look(self) -> None:
        known, self._known = self._known, self.live_game
        if known != self._known:
            self.changed.emit()
