"""One profile's games as records, one each, so that a move costs the same to save in any library."""

import weakref
from collections.abc import Callable
from functools import partial

from app.game.game import Game
from app.store.envelope import Record
from app.store.game_record import Summary, decode_game, decode_summary, encode_game
from app.store.records import Records


class GameRecords:
    """While a game is in use, everyone who loads it gets the same object."""

    def __init__(
        self, records: Records, profile_id: str, now: Callable[[], float], new_id: Callable[[], str]
    ) -> None:
        self._records = records
        self._prefix = f"game:{profile_id}:"
        self._now = now
        self._new_id = new_id
        self._in_use: weakref.WeakValueDictionary[str, Game] = weakref.WeakValueDictionary()
        self._last_seen: weakref.WeakKeyDictionary[Game, str | None] = weakref.WeakKeyDictionary()

    def key(self, id: str) -> str:
        return self._prefix + id

    def id_of(self, key: str) -> str | None:
        """The id in a record's key, if that is one of these games."""
        return key.removeprefix(self._prefix) if key.startswith(self._prefix) else None

    def ids(self) -> list[str]:
        return [key.removeprefix(self._prefix) for key in self._records.keys(self._prefix)]

    def summary(self, id: str) -> Summary | None:
        return self._records.read(self.key(id), partial(decode_summary, id))

    def summaries(self) -> list[Summary]:
        """Newest first."""
        found = filter(None, map(self.summary, self.ids()))
        return sorted(found, key=lambda summary: (summary.started, summary.saved), reverse=True)

    def load(self, id: str) -> Game | None:
        """The game as localStorage has it. If another tab changed it, the object in use is updated."""
        text = self._records.text(self.key(id))
        return self.unchanged(id, text) or self._records.read(self.key(id), partial(self.adopt, id, text))

    def in_use(self, id: str) -> Game | None:
        return self._in_use.get(id)

    def last_seen(self, game: Game) -> str | None:
        """The text from which a game was loaded, or as which it was last saved."""
        return self._last_seen.get(game)

    def unchanged(self, id: str, text: str | None) -> Game | None:
        """The object in use, if `text` is what it was loaded from."""
        game = self._in_use.get(id)
        return game if game is not None and text is not None and self._last_seen.get(game) == text else None

    def adopt(self, id: str, text: str | None, record: Record) -> Game:
        """The object in use for `record`, which was unsealed from `text`."""
        stored, game = decode_game(id, record), self._in_use.get(id)
        if game is None:
            game = self._in_use[id] = stored
        else:
            vars(game).update(vars(stored))
        self._last_seen[game] = text
        return game

    def save(self, game: Game) -> None:
        """If another tab has changed the game meanwhile, both versions are kept: this one gets a new id."""
        stored = self._records.text(self.key(game.id))
        if stored is not None and stored != self._last_seen.get(game):
            if self._in_use.get(game.id) is game:
                del self._in_use[game.id]
            game.id = self._new_id()
        text = encode_game(game, self._now())
        self._in_use[game.id] = game
        self._last_seen[game] = text
        self._records.write(self.key(game.id), text)

    def delete(self, id: str) -> Game | None:
        """Remove a game and return it. Saving it again undoes this."""
        game = self.load(id)
        if game is not None:
            self._records.remove(self.key(id))
        return game
