"""One game on Lichess: it joins the stream to a `Game`, sends what the person does, and keeps the result."""

import asyncio
import contextlib

import chess

from app.controllers.device import Device
from app.controllers.lasting.lichess_games import RunningGames
from app.controllers.lasting.lichess_offers import Offers
from app.core.shallow_json import load_json
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Game, Origin
from app.library.importing import Importer
from app.library.library import Library
from app.sites.client import Call, SiteError
from app.sites.games.lichess import export_game
from app.sites.lichess_play.server_game import ServerGame, is_over
from app.sites.lichess_play.shared_stream import SharedStream
from app.store.envelope import MALFORMED

_ECHO_SECONDS = 2  # a move that the stream has not told by then calls the stream into doubt
_LONGEST_CORRESPONDENCE_TURN = 14 * 86400
_MOVES_TO_ALLOW_FOR = 40  # of increments, in a bound on how long the game can last


class Table:
    """`game` is None until the server has told of it. A move shows at once, and is never sent twice."""

    def __init__(
        self,
        device: Device,
        library: Library,
        running: RunningGames,
        own_id: str,
        id: str,
        stream: SharedStream,
        scope: Scope,
    ) -> None:
        self._device = device
        self._library = library
        self._running = running
        self._client = stream.client
        self._own_id = own_id
        self._scope = scope
        self._sending, self._reading_chat = Slot(scope), Slot(scope)
        self._earlier_chat: list[tuple[str, str]] = []
        self._unconfirmed: tuple[str, chess.Move] | None = None  # with the server's moves that it follows
        self._is_being_kept = False
        self.id = id
        self.stream = stream
        self.server = ServerGame({})
        self.game: Game | None = None
        self.problem = ""  # why it cannot be played here
        self.rating_changes: dict[chess.Color, int] = {}
        self.library_id: str | None = None
        self.is_on_screen = False
        self.changed: Signal[[]] = Signal()
        self.offers = Offers(lambda: self.server, self._post, self._read_afresh, device.say, scope)
        self.offers.changed.connect(self.changed.emit)
        stream.changed.connect(self._follow)

    @property
    def is_over(self) -> bool:
        return is_over(self.server.data)

    @property
    def is_kept(self) -> bool:
        """Whether opening the game again should find this table."""
        return not self._scope.is_closed and not self.problem

    @property
    def accepts_moves(self) -> bool:
        return self.stream.is_connected and not self.is_over

    @property
    def chat(self) -> list[tuple[str, str]]:
        return _joined(self._earlier_chat, self.server.chat)

    @property
    def has_move_under_way(self) -> bool:
        return self._unconfirmed is not None

    def close(self) -> None:
        self._scope.close()

    def play(self, move: chess.Move) -> None:
        if self.accepts_moves and self._unconfirmed is None:
            self._unconfirmed = self._moves, move
            self._sending.start(self._send_move(move))
            self._show()

    def post(self, action: str, form: dict[str, str] | None = None) -> None:
        """Such as "resign". Its effect comes through the stream."""
        self._scope.run(self._post(action, form))

    async def _post(self, action: str, form: dict[str, str] | None = None) -> bool:
        kind = Call.CHAT if action == "chat" else Call.MOVE
        try:
            await self._client.call(kind, "POST", f"/api/board/game/{self.id}/{action}", form)
        except SiteError as error:
            self._device.say(str(error))
            return False
        return True

    async def _read_afresh(self) -> None:
        opened = self.server.data["opened"]
        self.stream.reconnect()
        while self.server.data["opened"] == opened and not self.is_over:
            await asyncio.sleep(0.1)

    async def _read_chat(self) -> None:
        """The stream tells only the lines that are written while it is open."""
        with contextlib.suppress(SiteError, *MALFORMED):
            lines = load_json(await self._client.read(Call.CHAT, "GET", f"/api/board/game/{self.id}/chat"))
            self._earlier_chat = [(str(line["user"]), str(line["text"])) for line in lines]
            self.changed.emit()

    @property
    def _moves(self) -> str:
        return str(self.server.data["state"]["moves"])

    async def _send_move(self, move: chess.Move) -> None:
        san = self.server.board().san(move)
        try:
            await self._client.call(Call.MOVE, "POST", f"/api/board/game/{self.id}/move/{move.uci()}")
        except SiteError as error:
            if not error.is_break:
                self._take_back(f"{san} was taken back. {error}")
                return
        else:
            await asyncio.sleep(_ECHO_SECONDS)
        await self._read_afresh()
        self._take_back(f"{san} did not reach Lichess. Make your move again.")

    def _take_back(self, reason: str) -> None:
        self._unconfirmed = None
        self._device.say(reason, seconds=10)
        self._show()

    def _follow(self) -> None:
        if "state" in self.stream.state:
            self.server, before = ServerGame(self.stream.state), self.server
            try:
                self._take_up(before)
            except MALFORMED:
                self.problem = "Kibitz cannot follow this game. Play it on lichess.org."
        if self.stream.has_stopped and self.stream.problem:
            self.problem = str(self.stream.problem)
        if self.problem:
            self.close()
        self.changed.emit()

    def _take_up(self, before: ServerGame) -> None:
        server, fair_play = self.server, self._device.fair_play
        if server.data["opened"] != before.data.get("opened"):
            self._earlier_chat = _joined(self._earlier_chat, before.chat)
            self._reading_chat.start(self._read_chat())
        if server.is_aborted:
            self._running.forget(self.id)
        elif not self._is_being_kept:
            self._running.remember(self.id)
        if self.is_over:
            fair_play.note_end(self.id)
        elif server.pace.is_real_time:
            seconds = (
                sum(map(server.seconds_left, chess.COLORS)) + 2 * _MOVES_TO_ALLOW_FOR * server.pace.increment
            )
            fair_play.note_game(self.id, is_real_time=True, seconds=seconds)
        else:
            fair_play.note_game(self.id, is_real_time=False, seconds=2 * _LONGEST_CORRESPONDENCE_TURN)
        if not server.is_playable:
            raise ValueError("another variant")
        self.game = game = self.game or server.new_game(self._own_id)
        if self._unconfirmed and (self._unconfirmed[0] != self._moves or self.is_over):
            self._unconfirmed = None
            self._sending.clear()
        self._mirror(game)
        for own in game.local_colors:
            self.offers.follow(own)
        if game.result and not self._is_being_kept:
            self._is_being_kept = True
            self._scope.run(self._keep(game))
        has_moved = "state" in before.data and before.data["state"]["moves"] != self._moves
        if not self.is_on_screen and ((has_moved and game.board.turn in game.local_colors) or self.is_over):
            news = "Your Lichess game has ended." if self.is_over else "It is your move on Lichess."
            self._device.game_calls.emit(Origin.SITE, self.id, news)

    def _show(self) -> None:
        if self.game:
            self._mirror(self.game)
        self.changed.emit()

    def _mirror(self, game: Game) -> None:
        self.server.update(game)
        if self._unconfirmed:
            now = self._device.now()
            game.record(self._unconfirmed[1], clock=game.time_left(game.board.turn, now))
            game.move_timer.running_since = game.move_timer.running_since and now

    async def _keep(self, game: Game) -> None:
        if self.server.is_rated:
            with contextlib.suppress(SiteError, *MALFORMED):
                players = (await export_game(self._client, self.id))["players"]
                self.rating_changes = {
                    color: int(players[chess.COLOR_NAMES[color]]["ratingDiff"]) for color in chess.COLORS
                }
        tree = self.server.to_pgn(game, self.rating_changes)
        kept, _ = await Importer(self._library, Origin.SITE).add_tree(tree)
        self._running.forget(self.id)
        self.library_id = kept.id
        self.changed.emit()


def _joined(earlier: list[tuple[str, str]], later: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The end of the one may be the beginning of the other."""
    shared = next((count for count in range(len(later), 0, -1) if earlier[-count:] == later[:count]), 0)
    return earlier + later[shared:]
