"""Finding a game on Lichess: seeks, challenges, and the games that are going on."""

import asyncio
import contextlib
from dataclasses import dataclass

from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope, Slot, Work, spawn
from app.sites.lichess_play.api import LichessError
from app.sites.lichess_play.events import Challenge, Ongoing, fold_events, ongoing_games, open_challenges
from app.sites.lichess_play.game_requests import Wish, user_name_in

_NEWS_SECONDS = 3  # a seek ends a moment before its game is announced
_UNKNOWN_RATING = 1500
_LONGEST_GAME = {True: 3 * 3600, False: 28 * 86400}  # by whether it is real-time


@dataclass(frozen=True)
class Waiting:
    """For `opponent`, or with none for any stranger."""

    wish: Wish
    opponent: str = ""


class LobbyController:
    """For someone who is signed in. Leaving ends a seek or a real-time challenge."""

    def __init__(self, services: Services, scope: Scope) -> None:
        self._services = services
        self._scope = scope
        self._lichess = lichess = services.opened.lichess
        self._api = lichess.api
        self._looking = Slot(scope)
        self._awaited: set[str] = set()  # the ids of challenges that were just accepted
        self._known: set[str] = set()
        self.waiting: Waiting | None = None
        self.message = ""
        self.changed: Signal[[]] = Signal()
        self.game_found: Signal[[str]] = Signal()
        self.stream = lichess.stream("/api/stream/event", fold_events, scope)
        self.stream.changed.connect(self._follow)
        scope.run(self._reporting(lichess.sign_in.refresh()))

    @property
    def games(self) -> list[Ongoing]:
        return ongoing_games(self.stream.state)

    @property
    def challenges(self) -> list[Challenge]:
        """Without the one that is being waited for."""
        account = self._lichess.account
        found = open_challenges(self.stream.state, account.id if account else "")
        return [each for each in found if not (each.is_own and self.waiting and each.pace.is_real_time)]

    def seek(self, wish: Wish) -> None:
        self._look(Waiting(wish), self._seek(wish))

    def challenge(self, typed_name: str, wish: Wish) -> None:
        if name := user_name_in(typed_name):
            self._look(Waiting(wish, name), self._challenge(name, wish))
        else:
            self._tell("A Lichess name has 2 to 30 letters, digits, hyphens or underscores.")

    def cancel(self) -> None:
        self._looking.clear()
        self.waiting = None
        self._tell("")

    def answer(self, challenge: Challenge, *, accept: bool) -> None:
        verb = "cancel" if challenge.is_own else "accept" if accept else "decline"
        if accept:
            self._awaited.add(challenge.id)
        self._scope.run(self._reporting(self._api.call("POST", f"/api/challenge/{challenge.id}/{verb}")))

    def _look(self, waiting: Waiting, work: Work) -> None:
        async def look() -> None:
            try:
                while not self.stream.is_connected and not self.stream.problem:  # it announces the game
                    await asyncio.sleep(0.05)
                if self.stream.problem:
                    self.message = str(self.stream.problem)
                else:
                    await self._reporting(work)
            finally:
                work.close()
            self.waiting = None
            self.changed.emit()

        if self.waiting:
            work.close()
            return
        self.waiting = waiting
        self._looking.start(look())
        self._tell("")

    async def _seek(self, wish: Wish) -> None:
        account = self._lichess.account
        form = wish.seek_form(
            account.ratings.get(wish.pace.speed, _UNKNOWN_RATING) if account else _UNKNOWN_RATING
        )
        if wish.pace.days:
            await self._api.call("POST", "/api/board/seek", form)
            self.message = (
                "Your seek is posted on Lichess. The game will be listed here once someone takes it."
            )
            return
        async with contextlib.aclosing(self._api.stream("/api/board/seek", form, keeps_alive=False)) as signs:
            async for _ in signs:
                pass
        await asyncio.sleep(_NEWS_SECONDS)
        self.message = "Nobody was found. Try again, perhaps with a wider rating range."

    async def _challenge(self, name: str, wish: Wish) -> None:
        path, form = f"/api/challenge/{name}", wish.challenge_form()
        if wish.pace.days:
            await self._api.call("POST", path, form)
            return
        id = outcome = None
        try:
            async with contextlib.aclosing(self._api.stream(path, form, keeps_alive=False)) as events:
                async for event in events:
                    id, outcome = event.get("id", id), event.get("done", outcome)
        finally:
            if id and not outcome and id not in self._known:
                spawn(self._withdraw(id))
        if outcome == "accepted":
            await asyncio.sleep(_NEWS_SECONDS)
        else:
            self.message = f"{name} declined." if outcome == "declined" else f"{name} did not answer."

    async def _withdraw(self, id: str) -> None:
        with contextlib.suppress(LichessError):  # it expires by itself
            await self._api.call("POST", f"/api/challenge/{id}/cancel")

    async def _reporting(self, work: Work) -> None:
        try:
            await work
        except LichessError as error:
            self._tell(str(error))

    def _tell(self, message: str) -> None:
        self.message = message
        self.changed.emit()

    def _follow(self) -> None:
        fair_play, found = self._services.fair_play, None
        for id in self.stream.state.get("ended", ()):
            fair_play.note_end(id)
        for game in self.games:
            if game.id in self._known:
                continue
            self._known.add(game.id)
            fair_play.note_game(
                game.id, is_real_time=game.is_real_time, seconds=_LONGEST_GAME[game.is_real_time]
            )
            if game.id in self._awaited or (self.waiting and game.is_real_time):
                found = game.id
        if found:
            self.cancel()
            self.game_found.emit(found)
        else:
            self.changed.emit()
