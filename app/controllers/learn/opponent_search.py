"""Gathering an opponent's games: from a site, a file or a collection."""

import contextlib
from collections.abc import Iterable
from functools import partial

import chess

from app.controllers.services import Services
from app.core.signals import Signal
from app.core.slices import in_slices
from app.core.tasks import Scope, Slot, Work
from app.game.dates import played_at
from app.learn.prepare.opponents import PLIES, Beginning, Opponents, beginning_of, opponent_in, players_in
from app.library.collections import Collection
from app.pgn import Entry, Problem, index_pgn
from app.sites.addresses import user_name_in
from app.sites.client import SiteError
from app.sites.games.accounts import SITES, Accounts
from app.sites.games.site import SiteGame
from app.store.game_record import first_moves

_MOST_NAMES = 100


class OpponentSearch:
    """After a file or a collection, `names` holds the players to `choose` from."""

    def __init__(self, services: Services, scope: Scope) -> None:
        self._services = services
        self._work = Slot(scope)
        self._source = ""
        self._fetched_name = ""
        self._found: list[Beginning] = []
        self.opponents = Opponents(services.profile)
        self.is_busy = False
        self.names: list[tuple[str, int]] = []
        self.problem = ""
        self.changed: Signal[[]] = Signal()
        self.chosen: Signal[[str]] = Signal()  # with the opponent's key

    @property
    def count(self) -> int:
        return len(self._found)

    def fetch(self, site_id: str, typed_name: str, most: int) -> None:
        self._begin(SITES[site_id].host.title, self._fetch(site_id, typed_name, most))

    def read_file(self, name: str, index: Iterable[Entry | Problem]) -> None:
        self._begin(name, self._read_file(index))

    def read_collection(self, collection: Collection) -> None:
        self._begin(collection.name, self._read_collection(collection))

    def stop(self) -> None:
        """The games that a site has sent so far are used."""
        self._work.clear()
        self.is_busy, self.names = False, []
        if self._fetched_name and self._found:
            self.choose(self._fetched_name)
        self.changed.emit()

    def choose(self, name: str) -> None:
        opponent = opponent_in(self._found, name, self._source)
        if not opponent.size:
            self.problem = f"{name} has no games of standard chess there."
            self.changed.emit()
            return
        self.opponents.keep(opponent)
        self._disown(opponent.name)
        self.chosen.emit(opponent.key)

    def _disown(self, name: str) -> None:
        """An import may have taken the name for the person's. One may also look at one's own play."""
        profile, identity = self._services.profile, self._services.library.identity
        own = {profile.name.casefold(), *(account.name.casefold() for account in Accounts(profile).all())}
        if name.casefold() in own:
            return
        if identity.is_own_name(name):
            undo = partial(identity.answer_names, {name: True})
            self._services.say(f"{name}’s games no longer count as yours.", action=("Undo", undo), seconds=20)
        identity.answer_names({name: False})

    def _begin(self, source: str, work: Work) -> None:
        async def search() -> None:
            await work
            self.is_busy = False
            self.changed.emit()

        if self.is_busy:
            work.close()
            return
        self._source, self._fetched_name, self._found = source, "", []
        self.is_busy, self.names, self.problem = True, [], ""
        self._work.start(search())
        self.changed.emit()

    async def _fetch(self, site_id: str, typed_name: str, most: int) -> None:
        site = SITES[site_id]
        try:
            self._fetched_name = name = user_name_in(typed_name, site.host)
            async with contextlib.aclosing(
                site.older(self._services.client(site.host), name, None, most)
            ) as games:
                async for game, is_time_to_draw in in_slices(games):
                    entry = next(index_pgn(game.pgn), None) if isinstance(game, SiteGame) else None
                    if isinstance(entry, Entry) and (beginning := beginning_of(entry)):
                        self._found.append(beginning)
                    if is_time_to_draw:
                        self.changed.emit()
        except SiteError as error:
            if not self._found:
                self.problem = str(error)
                return
            self._services.say(f"{error} These are the {self.count:,} games that came.", seconds=20)
        self.choose(name)

    async def _read_file(self, index: Iterable[Entry | Problem]) -> None:
        times, problem = [], ""
        async for entry, is_time_to_draw in in_slices(index):
            if isinstance(entry, Problem):
                problem = problem or str(entry)
            elif beginning := beginning_of(entry):
                self._found.append(beginning)
                times.append(played_at(entry.tags)[0] or 0)
            if is_time_to_draw:
                self.changed.emit()
        self._found = [
            self._found[place] for place in sorted(range(len(times)), key=lambda place: -times[place])
        ]
        self._offer_names(problem)

    async def _read_collection(self, collection: Collection) -> None:
        library = self._services.library
        games = sorted(await library.chapters(collection.id), key=lambda game: -game.started)
        summaries = {game.id: game for game in games}
        async for id, (start, moves) in library.parts(list(summaries), partial(first_moves, count=PLIES)):
            if start == chess.Board() and not start.chess960:
                game = summaries[id]
                score = game.result.score if game.result else "*"
                self._found.append(Beginning(game.white, game.black, score, " ".join(moves)))
        self._offer_names("")

    def _offer_names(self, problem: str) -> None:
        self.names = players_in(self._found)[:_MOST_NAMES]
        if not self.names:
            self.problem = problem or "No game there has a named player and the usual starting position."
