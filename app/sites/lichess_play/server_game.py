"""A game as its stream tells it. The server's list of moves is the truth."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import chess
import chess.pgn

from app.game.clock import Stopwatch
from app.game.game import Game, Origin, Player
from app.game.result import Reason, Result, automatic_result, claimable_draw
from app.sites.client import Json
from app.sites.games.lichess import RUNNING
from app.sites.http import LICHESS
from app.sites.lichess_play.game_requests import PLAYABLE_VARIANTS, Pace

UNPLAYED = ("aborted", "noStart")
_MOST_CHAT_LINES = 100
_TERMINATIONS = {"outoftime": "Time forfeit", "timeout": "Abandoned", "cheat": "Rules infraction"}
_TERMINATIONS |= {"unknownFinish": "Unknown", "insufficientMaterialClaim": "Insufficient material"}
_WINS = {"resign": Reason.RESIGNATION, "timeout": Reason.ABANDONMENT}
_DRAWS = {"insufficientMaterialClaim": Reason.INSUFFICIENT_MATERIAL}


def fold_game(state: Json, event: Json | None, now: float) -> Json:
    """`clocks` has what each mover had left when a move was first seen, and `at` is when `state` came.

    `opened` is when the stream last told all. `chat` has the lines since then, and `draws` the number of
    plies at which each standing offer was first seen.
    """
    event = event or {}
    match event:
        case {"type": "gameFull", "state": dict(current)}:
            terms = {name: value for name, value in event.items() if name != "state"}
            fresh: Json = {"terms": terms, "opened": now, "claim_at": None, "chat": [], "draws": {}}
            return _with_state(state | fresh, current, now)
        case {"type": "gameState"} if "terms" in state:
            return _with_state(state, event, now)
        case {"type": "chatLine", "room": "player", "username": str(name), "text": str(text)}:
            return {**state, "chat": [*state["chat"], [name, text]][-_MOST_CHAT_LINES:]}
        case {"type": "opponentGone"}:
            return {**state, "claim_at": now + event.get("claimWinInSeconds", 0) if event["gone"] else None}
    return state


def _with_state(state: Json, current: Json, now: float) -> Json:
    count = len(current["moves"].split())
    clocks = state.get("clocks", [])[:count]
    if len(clocks) < count:
        white_moved = (count % 2 == 1) == (" b " not in state["terms"].get("initialFen", ""))
        clocks += [None] * (count - len(clocks) - 1) + [current["wtime" if white_moved else "btime"] / 1000]
    draws = {flag: state["draws"].get(flag, count) for flag in ("wdraw", "bdraw") if current.get(flag)}
    return {**state, "state": current, "at": now, "clocks": clocks, "draws": draws}


def is_over(state: Json) -> bool:
    return "state" in state and state["state"].get("status") not in RUNNING


@dataclass(frozen=True)
class ServerGame:
    """Reads a state of `fold_game`. Any member may raise one of `MALFORMED`."""

    data: Json

    @property
    def id(self) -> str:
        return str(self.data["terms"]["id"])

    @property
    def is_rated(self) -> bool:
        return bool(self.data["terms"].get("rated"))

    @property
    def is_playable(self) -> bool:
        return self.data["terms"].get("variant", {}).get("key", "standard") in PLAYABLE_VARIANTS

    @property
    def is_aborted(self) -> bool:
        return self.data["state"]["status"] in UNPLAYED

    @property
    def pace(self) -> Pace:
        clock = self.data["terms"].get("clock") or {}
        days = int(self.data["terms"].get("daysPerTurn") or 0)
        return Pace(clock.get("initial", 0) / 60_000, clock.get("increment", 0) // 1000, days)

    @property
    def claim_at(self) -> float | None:
        """When the game can be claimed, while the opponent is gone."""
        time = self.data.get("claim_at")
        return None if time is None else float(time)

    @property
    def first_move_by(self) -> float | None:
        """When the game is aborted, unless the side that has not moved yet does."""
        limit = self.data["state"].get("expiration")
        return self.data["at"] + (limit["millisToMove"] - limit["idleMillis"]) / 1000 if limit else None

    @property
    def chat(self) -> list[tuple[str, str]]:
        return [(name, text) for name, text in self.data.get("chat", [])]

    def seconds_left(self, color: chess.Color) -> float:
        """As of the last state."""
        return float(self.data["state"]["wtime" if color else "btime"]) / 1000

    def offers(self, color: chess.Color, what: str) -> bool:
        """`what` is "draw" or "takeback". A move declines a draw, though its state still has the offer."""
        flag = chess.COLOR_NAMES[color][0] + what
        if flag not in self.data["draws"]:
            return bool(self.data["state"].get(flag))
        since = len(self.data["state"]["moves"].split()) - self.data["draws"][flag]
        return bool(since <= 0 or (since == 1 and self.board().turn != color))

    def board(self) -> chess.Board:
        """Castling may come as e1g1 or as e1h1."""
        terms = self.data["terms"]
        fen, chess960 = terms.get("initialFen", "startpos"), terms.get("variant", {}).get("key") == "chess960"
        board = chess.Board(chess.STARTING_FEN if fen == "startpos" else fen, chess960=chess960)
        for move in self.data["state"]["moves"].split():
            board.push_uci(move)
        return board

    def new_game(self, own_id: str) -> Game:
        """With no moves yet; see `update`."""
        terms, pace = self.data["terms"], self.pace

        def player(about: Json) -> Player:
            name = (
                f"Stockfish level {about['aiLevel']}"
                if "aiLevel" in about
                else about.get("name", "Anonymous")
            )
            return Player(str(name), remote=about.get("id") != own_id, rating=about.get("rating"))

        players, start = (player(terms["white"]), player(terms["black"])), self.board().root()
        return Game(
            self.id, terms.get("createdAt", 0) / 1000, *players, start, pace.control, origin=Origin.SITE
        )

    def update(self, game: Game) -> None:
        """Make the game show this state."""
        board, now = self.board(), self.data["at"]
        game.follow(board.move_stack)
        game.result = None if self.is_aborted or not is_over(self.data) else self._result(board)
        is_running = len(game.plies) >= 2 and not is_over(self.data)  # clocks start once both have moved
        game.move_timer = Stopwatch(running_since=now if is_running else None)
        if game.time_control:
            for back, color in enumerate((not board.turn, board.turn)[: len(game.plies)], 1):
                game.plies[-back] = replace(game.plies[-back], clock=self.seconds_left(color))

    def to_pgn(self, game: Game, changes: dict[chess.Color, int]) -> chess.pgn.Game:
        """With the tags of Lichess's own export, by which a later fetch knows the game."""
        tree, pace, day = (
            chess.pgn.Game.from_board(game.board),
            self.pace,
            datetime.fromtimestamp(game.started, UTC),
        )
        tree.headers.update(
            Event=f"{'Rated' if self.is_rated else 'Casual'} {pace.speed} game",
            Site=f"{LICHESS.address}/{self.id}",
            Date=f"{day:%Y.%m.%d}",
            White=game.white.name,
            Black=game.black.name,
            Result=game.result.score if game.result else "*",
            UTCDate=f"{day:%Y.%m.%d}",
            UTCTime=f"{day:%H:%M:%S}",
            TimeControl=f"{pace.minutes * 60:g}+{pace.increment}" if pace.is_real_time else "-",
            Termination=_TERMINATIONS.get(self.data["state"]["status"], "Normal"),
        )
        for color in chess.COLORS:
            side = chess.COLOR_NAMES[color].capitalize()
            if (rating := game.player(color).rating) is not None:
                tree.headers[f"{side}Elo"] = str(rating)
            if color in changes:
                tree.headers[f"{side}RatingDiff"] = f"{changes[color]:+}"
        for node, clock in zip(
            tree.mainline(), self.data["clocks"] if pace.is_real_time else (), strict=False
        ):
            node.set_clock(clock)
        return tree

    def _result(self, board: chess.Board) -> Result:
        status = self.data["state"]["status"]
        winner = {"white": chess.WHITE, "black": chess.BLACK}.get(self.data["state"].get("winner"))
        if (by_rule := automatic_result(board)) and by_rule.winner == winner:
            return by_rule
        if status == "outoftime":
            return Result(winner, Reason.TIMEOUT_WITHOUT_MATERIAL if winner is None else Reason.TIMEOUT)
        if status == "draw":
            return Result(None, claimable_draw(board) or Reason.AGREEMENT)
        return Result(winner, (_DRAWS if winner is None else _WINS).get(status, Reason.UNSTATED))
