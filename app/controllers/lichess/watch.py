"""Watching Lichess TV, or one game. It needs no sign-in."""

import asyncio
import contextlib
from dataclasses import dataclass

import chess

from app.controllers.board.board_state import BoardState
from app.controllers.services import Services
from app.core.tasks import Scope
from app.game.cursor import Cursor
from app.sites.client import Call, Json, SiteError
from app.sites.games.lichess import RUNNING
from app.sites.http import LICHESS
from app.sites.lichess_play.game_requests import PLAYABLE_VARIANTS
from app.store.envelope import MALFORMED

_RETRY_SECONDS = 2
_LONGEST_SILENCE = 90  # these streams send nothing while a player thinks


@dataclass(frozen=True)
class Seated:
    name: str = ""
    rating: int | None = None


class WatchController:
    """With no `game_id` it is the TV, which goes on to another game when one ends."""

    def __init__(self, services: Services, scope: Scope, game_id: str = "") -> None:
        self._now = services.now
        self._client = services.client(LICHESS)
        self._path = f"/api/stream/game/{game_id}" if game_id else "/api/tv/feed"
        self._clocks: dict[chess.Color, float] = {}
        self._clocks_at = 0.0
        self._end = chess.Board(None)
        self.game_id = game_id
        self.players = dict.fromkeys(chess.COLORS, Seated())
        self.is_over = False
        self.winner: chess.Color | None = None
        self.problem = ""
        self.board = BoardState(Cursor(self._end), services.settings, lambda move: None, tuple)
        self.board.refresh()
        scope.run(self._watch())

    @property
    def turn(self) -> chess.Color:
        return self._end.turn

    def time_left(self, color: chess.Color) -> float | None:
        if color not in self._clocks:
            return None
        is_running = color == self.turn and not (self.is_over or self.problem)
        return max(0, self._clocks[color] - (self._now() - self._clocks_at if is_running else 0))

    async def _watch(self) -> None:
        while not self.is_over:
            try:
                async with contextlib.aclosing(
                    self._client.stream(Call.WATCH, self._path, keeps_alive=False)
                ) as events:
                    while (
                        event := await asyncio.wait_for(anext(events, None), _LONGEST_SILENCE)
                    ) is not None:
                        self.problem = ""
                        with contextlib.suppress(*MALFORMED):
                            self._take(event)
                        self.board.refresh()
            except TimeoutError:
                continue
            except SiteError as error:
                self.problem = str(error)
                self.board.refresh()
                if not error.may_pass:
                    return
            await asyncio.sleep(max(self._client.rest_left(Call.WATCH), _RETRY_SECONDS))

    def _take(self, event: Json) -> None:
        match event:
            case {"t": "featured", "d": {"players": list(players)} as game}:
                self.game_id, self._end = str(game["id"]), chess.Board(None)
                self.players = {each["color"] == "white": _seated(each) for each in players}
                self.board.bottom = game.get("orientation") != "black"
                seconds = {f"{each['color'][0]}c": each["seconds"] for each in players if "seconds" in each}
                self._show({"fen": game["fen"], **seconds})
            case {"t": "fen", "d": dict(position)}:
                self._show(position)
            case {"players": {"white": dict(white), "black": dict(black)}}:
                if event.get("variant", {}).get("key", "standard") not in PLAYABLE_VARIANTS:
                    raise SiteError("This game is of a variant that Kibitz does not show.")
                self.players = {chess.WHITE: _seated(white), chess.BLACK: _seated(black)}
                self.is_over = event.get("status", {}).get("name", "started") not in RUNNING
                self.winner = {"white": chess.WHITE, "black": chess.BLACK}.get(event.get("winner", ""))
                if "fen" in event:
                    self._show(event)
            case {"fen": str()}:
                self._show(event)

    def _show(self, position: Json) -> None:
        """A position that one move leads to extends the line. Any other starts it anew."""
        told, cursor, end = chess.Board(position["fen"]), self.board.cursor, self._end.copy()
        with contextlib.suppress(ValueError):
            if end.board_fen() != told.board_fen():
                end.push_uci(position.get("lm") or position.get("lastMove", ""))
        if end.board_fen() != told.board_fen():
            end = told
            if len(position["fen"].split()) < 3:  # the TV may leave the rights out
                end.set_castling_fen("KQkq")
            cursor.reset(end)
        elif len(end.move_stack) > len(cursor.line):
            cursor.set_line(end.move_stack, None if cursor.at_end else cursor.ply)
            if self._now() - self._clocks_at > 0.2:  # the moves so far come all at once
                self.board.note_move(end)
        self._end = end
        if "wc" in position:
            self._clocks = {chess.WHITE: float(position["wc"]), chess.BLACK: float(position["bc"])}
        self._clocks_at = self._now()


def _seated(player: Json) -> Seated:
    user = player.get("user") or {}
    return Seated(f"{user.get('title') or ''} {user.get('name', 'Anonymous')}".strip(), player.get("rating"))
