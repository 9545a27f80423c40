"""The games that an account has running on Lichess. None ends without being saved and told."""

import asyncio
import contextlib
from collections.abc import Callable

from app.controllers.device import Device
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Origin
from app.library.importing import Importer
from app.library.library import Library
from app.pgn import read_pgn
from app.sites.client import Call, SiteError
from app.sites.games.lichess import export_game, exported_game
from app.sites.games.site import Pending
from app.sites.lichess_play.events import Ongoing, ongoing_games
from app.sites.lichess_play.server_game import UNPLAYED
from app.sites.lichess_play.sign_in import SignIn
from app.store.envelope import MALFORMED
from app.wording.status import status_text

ENTRY = "lichess:"  # of the device's document, before a profile's id
_LONGEST_GAME = {True: 3 * 3600, False: 28 * 86400}  # by whether it is real-time
_MOST_LISTED = 50
_MOST_TRIES = 10  # Lichess deletes a game that was never played, and its 404 looks like a break


class RunningGames:
    """A game is remembered from when it is first seen until it is in the library. Tables keep their own."""

    def __init__(
        self,
        device: Device,
        library: Library,
        sign_in: SignIn,
        scope: Scope,
        has_table: Callable[[str], bool],
    ) -> None:
        self._device, self._library, self._sign_in, self._has_table = device, library, sign_in, has_table
        self._document = device.store.document("device")
        self._asking, self._saving = Slot(scope), Slot(scope)
        self._known: dict[str, Ongoing] = {}
        self._forgotten: set[str] = set()  # an answer that was under way may still list them
        self.changed: Signal[[]] = Signal()

    @property
    def listed(self) -> list[Ongoing]:
        """Real-time ones first, and then those in which it is one's own move."""
        return sorted(self._known.values(), key=lambda game: (not game.is_real_time, not game.is_own_turn))

    def entry(self, subject: str) -> str:
        """Where this profile keeps something about the account that it is signed in to."""
        account = self._sign_in.account
        return f"{ENTRY}{self._library.profile.id}:{account.id if account else ''}:{subject}"

    def remember(self, id: str) -> None:
        if id not in self._unsaved:
            self._document.set(self.entry("games"), {**self._unsaved, id: 0})

    def forget(self, id: str) -> None:
        self._known.pop(id, None)
        self._forgotten.add(id)
        if id in self._unsaved:
            others = {other: tries for other, tries in self._unsaved.items() if other != id}
            self._document.set(self.entry("games"), others or None)

    def clear(self) -> None:
        """On signing out. What is remembered waits for the account's next sign-in."""
        self._known = {}
        self._saving.clear()

    def note(self, game: Ongoing) -> None:
        if game.id in self._forgotten:
            return
        is_new, self._known[game.id] = game.id not in self._known, game
        self.remember(game.id)
        if game.id not in self._device.fair_play.ids:
            seconds = _LONGEST_GAME[game.is_real_time]
            self._device.fair_play.note_game(game.id, is_real_time=game.is_real_time, seconds=seconds)
        if is_new and game.is_real_time and game.is_playable and not self._has_table(game.id):
            self._device.game_calls.emit(
                Origin.SITE, game.id, f"Your Lichess game against {game.opponent} is on."
            )
        self.changed.emit()

    def ask_soon(self, seconds: float = 0) -> None:
        async def ask() -> None:
            await asyncio.sleep(seconds)
            with contextlib.suppress(SiteError):
                await self.ask()

        self._asking.start(ask())

    async def ask(self) -> None:
        """Learn which games are running, and begin to save those that no longer are. Raises `SiteError`."""
        if (account := self._sign_in.account) is None:
            return
        earlier = {*self._unsaved, *self._known}
        answer = await self._sign_in.client.call(
            Call.ACCOUNT, "GET", f"/api/account/playing?nb={_MOST_LISTED}"
        )
        if not isinstance(playing := answer.get("nowPlaying"), list) or self._sign_in.account != account:
            return
        games = ongoing_games(playing)
        for game in games:
            self.note(game)
        missing = sorted(earlier - {game.id for game in games})
        for id in missing if len(playing) < _MOST_LISTED else ():
            self._known.pop(id, None)
            self._device.fair_play.note_end(id)
        self.changed.emit()
        if not self._saving.is_busy:
            self._saving.start(self._save([id for id in missing if not self._has_table(id)]))

    @property
    def _unsaved(self) -> dict[str, int]:
        """By id, how often it could not be fetched."""
        return dict(self._document.get(self.entry("games"), {}))

    async def _save(self, ids: list[str]) -> None:
        kept: list[str] = []
        news: list[str] = []
        for id in ids:
            try:
                await self._save_one(id, kept, news)
            except (SiteError, *MALFORMED):
                if (tries := self._unsaved.get(id, _MOST_TRIES) + 1) < _MOST_TRIES:
                    self._document.set(self.entry("games"), {**self._unsaved, id: tries})
                else:
                    self.forget(id)
        if news:
            self._device.games_ended.emit(kept, " ".join(news))

    async def _save_one(self, id: str, kept: list[str], news: list[str]) -> None:
        client, identity = self._sign_in.client, self._library.identity
        data = await export_game(client, id)
        if isinstance(exported := exported_game(client, data), Pending) or id not in self._unsaved:
            return
        if data["status"] in UNPLAYED:
            news.append("A Lichess game of yours was aborted.")
        elif exported.pgn:
            game, _ = await Importer(self._library, Origin.SITE).add_tree(read_pgn(exported.pgn).games[0])
            side = identity.side(game)
            against = "" if side is None else f" against {game.player(not side).name}"
            kept.append(game.id)
            news.append(f"Your Lichess game{against} has ended. {status_text(game, side)}")
        self._device.fair_play.note_end(id)
        self.forget(id)
