"""One profile's games, as the rest of the app sees them."""

from collections.abc import Callable

import chess.pgn

from app.core.signals import Signal
from app.core.slices import in_slices
from app.game.game import Game, Origin
from app.library.identity import Identity
from app.store.game_record import Summary
from app.store.profiles import Profile, Store


class HelpRefusedError(Exception):
    """The message is a sentence for the user."""


class Library:
    """Reads are awaited, so that games may lie in any storage. Writes take effect at once, also while the
    page closes. While a game is in use, everyone who loads it gets the same object."""

    def __init__(self, store: Store, profile: Profile) -> None:
        self.store = store
        self.profile = profile
        self.identity = Identity(profile)
        self.changed: Signal[[str]] = Signal()  # with the id of a game that was saved or deleted, in any tab
        self.changed_elsewhere: Signal[[str]] = Signal()  # by another tab or a restore
        self._games = profile.games
        self._index: dict[str, Summary] = {}
        self._unread: set[str] | None = None  # the ids whose entries in the index are out of date
        store.records.changed.connect(self._record_changed)
        store.records.changed_elsewhere.connect(self._record_changed_elsewhere)

    def __contains__(self, id: str) -> bool:
        return self.store.records.text(self._games.key(id)) is not None

    async def index(self) -> list[Summary]:
        """Every game's summary, newest first. Each record is read once, and again when it changes."""
        if self._unread is None:
            self._unread = set(self._games.ids())
        while self._unread:
            async for id, _ in in_slices(list(self._unread)):
                self._read_summary(id)
        return sorted(self._index.values(), key=lambda game: (game.started, game.saved), reverse=True)

    async def summary(self, id: str) -> Summary | None:
        return self._games.summary(id)

    async def load(self, id: str) -> Game | None:
        return self._games.load(id)

    def save(self, game: Game) -> None:
        """If another tab has changed the game meanwhile, both versions are kept: this one gets a new id."""
        self._games.save(game)

    def catch_up(self, game: Game) -> bool:
        """Bring a loaded game up to date with what another tab saved. False if it is not in the library."""
        return self._games.load(game.id) is game

    def amend(self, game: Game, change: Callable[[Game], object]) -> None:
        """Change and save a loaded game, keeping what other tabs did to it. A deleted one stays deleted."""
        if self.catch_up(game):
            change(game)
            self.save(game)

    async def add(self, tree: chess.pgn.Game) -> tuple[Game, bool]:
        """The library's game for an imported tree, and whether it is new there."""
        from app.pgn.convert import from_pgn  # the PGN reader stays out of start-up

        game = from_pgn(tree, self.store.now())
        if known := await self.load(game.id):
            return known, False
        self.save(game)
        return game, True

    async def delete(self, id: str) -> Game | None:
        """Remove a game and return it. Saving it again undoes this."""
        return self._games.delete(id)

    def grant_help(self, game: Game) -> bool:
        """Call this before any engine or advice is shown for a game. Says whether that cost it its rating.

        Raises `HelpRefusedError` while someone elsewhere is playing the game.
        """
        if game.result is not None:
            return False
        if game.has_remote_player:
            raise HelpRefusedError("There is no help while a game against another person is going on.")
        if game.assisted or game.origin is not Origin.HERE:
            return False
        game.assisted = True
        self.save(game)
        return True

    def _read_summary(self, id: str) -> None:
        assert self._unread is not None
        self._unread.discard(id)
        self._index.pop(id, None)
        if summary := self._games.summary(id):
            self._index[id] = summary

    def _record_changed(self, key: str) -> None:
        if id := self._games.id_of(key):
            if self._unread is not None:
                self._unread.add(id)
            self.changed.emit(id)

    def _record_changed_elsewhere(self, key: str) -> None:
        if id := self._games.id_of(key):
            self.changed_elsewhere.emit(id)
