"""Finding a game on Lichess: seeks, challenges, and the games that are going on."""

import asyncio
import contextlib
from dataclasses import dataclass

from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope, Slot, Work, spawn
from app.sites.addresses import user_name_in
from app.sites.client import Call, Json, SiteError
from app.sites.http import LICHESS
from app.sites.lichess_play.events import Challenge, Ongoing, fold_events, ongoing_games, open_challenges
from app.sites.lichess_play.game_requests import Wish

_NEWS_SECONDS = 2  # a seek ends a moment before its game is announced
_TURN_SECONDS = 30  # no event tells of a move
_CHALLENGE_SECONDS = 14 * 86400  # Lichess drops one by correspondence after this
_UNKNOWN_RATING = 1500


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
        self._client = lichess.client
        self._device = services.store.document("device")
        self._looking = Slot(scope)
        self._done = {("listed", game.id) for game in self.games}
        self.waiting: Waiting | None = None
        self.message = ""
        self.changed: Signal[[]] = Signal()
        self.game_found: Signal[[str]] = Signal()
        self.stream = lichess.stream(Call.EVENTS, "/api/stream/event", fold_events, scope)
        self.stream.changed.connect(self._follow_events)
        scope.watch(lichess.games.changed, self._follow_games)
        scope.run(self._reporting(lichess.sign_in.refresh()))
        scope.run(self._keep_asking())

    @property
    def games(self) -> list[Ongoing]:
        return self._lichess.games.listed

    @property
    def challenges(self) -> list[Challenge]:
        """Without the one that is being waited for."""
        account, told = self._lichess.account, self.stream.state.get("challenges", {})
        found = open_challenges((self._sent | told).values(), account.id if account else "")
        return [each for each in found if not (each.is_own and self.waiting and each.pace.is_real_time)]

    def seek(self, wish: Wish) -> None:
        self._look(Waiting(wish), self._seek(wish))

    def challenge(self, typed_name: str, wish: Wish) -> None:
        try:
            name = user_name_in(typed_name, LICHESS)
        except SiteError as error:
            self._tell(str(error))
        else:
            self._look(Waiting(wish, name), self._challenge(name, wish))

    def cancel(self) -> None:
        self._looking.clear()
        self.waiting = None
        self._tell("")

    def answer(self, challenge: Challenge, *, accept: bool) -> None:
        async def answer() -> None:
            verb = "cancel" if challenge.is_own else "accept" if accept else "decline"
            try:
                await self._client.call(Call.CHALLENGE, "POST", f"/api/challenge/{challenge.id}/{verb}")
            except SiteError as error:
                if error.may_pass or not challenge.is_own:  # one's own may have been declined unseen
                    raise
            self._drop_sent(challenge.id)
            self.changed.emit()
            if accept:
                self._found(challenge.id)

        self._scope.run(self._reporting(answer()))

    @property
    def _sent(self) -> dict[str, Json]:
        """The challenges by correspondence that went out from here. No stream tells of them again."""
        sent = self._device.get(self._lichess.games.entry("challenges"), {})
        return {id: each for id, each in sent.items() if self._services.now() < each["until"]}

    def _drop_sent(self, id: str) -> None:
        if (sent := self._sent).pop(id, None):
            self._device.set(self._lichess.games.entry("challenges"), sent or None)

    def _look(self, waiting: Waiting, work: Work) -> None:
        async def look() -> None:
            try:
                await self._reporting(work)
            finally:
                self._lichess.games.ask_soon(_NEWS_SECONDS)  # it may have been matched as it was given up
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
            await self._client.call(Call.SEEK, "POST", "/api/board/seek", form)
            self.message = (
                "Your seek is posted on Lichess. The game will be listed here once someone takes it."
            )
            return
        try:
            async with contextlib.aclosing(self._client.stream(Call.SEEK, "/api/board/seek", form)) as signs:
                async for _ in signs:
                    pass
        except SiteError as error:
            if error.is_break:
                await self._await_game()
            raise
        await self._await_game()
        if self.waiting:
            self.message = "Nobody was found. Try again, perhaps with a wider rating range."

    async def _await_game(self) -> None:
        """Returns once Lichess has said that there is none. The event stream may be down."""
        while True:
            await asyncio.sleep(_NEWS_SECONDS)
            try:
                await self._lichess.games.ask()
            except SiteError as error:
                self._tell(f"{error} A game may have begun, so Kibitz keeps asking.")
            else:
                return

    async def _challenge(self, name: str, wish: Wish) -> None:
        path, form = f"/api/challenge/{name}", wish.challenge_form()
        if wish.pace.days:
            if "id" in (sent := await self._client.call(Call.CHALLENGE, "POST", path, form)):
                sent["until"] = self._services.now() + _CHALLENGE_SECONDS
                self._device.set(self._lichess.games.entry("challenges"), {**self._sent, sent["id"]: sent})
            return
        id = outcome = None
        try:
            events = self._client.stream(Call.CHALLENGE, path, form, keeps_alive=False)
            async with contextlib.aclosing(events):
                async for event in events:
                    id, outcome = event.get("id", id), event.get("done", outcome)
        finally:
            if id and not outcome and ("listed", id) not in self._done:
                spawn(self._withdraw(id))
        if id and outcome == "accepted":
            self._found(id)
        else:
            self.message = f"{name} declined." if outcome == "declined" else f"{name} did not answer."

    async def _withdraw(self, id: str) -> None:
        with contextlib.suppress(SiteError):  # it expires by itself
            await self._client.call(Call.CHALLENGE, "POST", f"/api/challenge/{id}/cancel")

    async def _keep_asking(self) -> None:
        while True:
            self._lichess.games.ask_soon()
            await asyncio.sleep(_TURN_SECONDS)

    async def _reporting(self, work: Work) -> None:
        try:
            await work
        except SiteError as error:
            self._tell(str(error))

    def _tell(self, message: str) -> None:
        self.message = message
        self.changed.emit()

    def _follow_events(self) -> None:
        state, running = self.stream.state, self._lichess.games
        for game in ongoing_games(state.get("games", {}).values()):
            if self._is_first("start", game.id):
                running.note(game)
        for id in state.get("ended", ()):
            if self._is_first("end", id):
                self._drop_sent(id)
                self._services.fair_play.note_end(id)
                running.ask_soon()
        self.changed.emit()

    def _follow_games(self) -> None:
        for game in self.games:
            self._drop_sent(game.id)
            if self._is_first("listed", game.id) and self.waiting and game.is_real_time:
                self._found(game.id)
        self.changed.emit()

    def _found(self, id: str) -> None:
        if self._is_first("found", id):
            self.cancel()
            self.game_found.emit(id)

    def _is_first(self, news: str, id: str) -> bool:
        """The same news comes with every later state, and by more than one way."""
        is_first = (news, id) not in self._done
        self._done.add((news, id))
        return is_first
