"""One game on the stand-in for Lichess, and the JSON in which it is told."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import chess
import chess.pgn

Json = dict[str, Any]
_RATING, _RATING_CHANGE = 1500, 6
_FIRST_MOVE_SECONDS = {"bullet": 20, "blitz": 25, "rapid": 30, "classical": 35}
_PLIES_BETWEEN_DRAW_OFFERS = 20
_TERMINATIONS = {"started": "Unterminated", "aborted": "Abandoned"}
_TERMINATIONS |= dict.fromkeys(("timeout", "outoftime"), "Time forfeit")


class RefusalError(Exception):
    """Answered with a 400."""


def user_json(name: str) -> Json:
    return {"id": name.lower(), "name": name, "rating": _RATING}


class StandInGame:
    """Castling is told as the king taking its rook. No time runs out by itself: a test calls `finish`."""

    def __init__(
        self,
        id: str,
        white: str,
        black: str,
        terms: Mapping[str, str],
        tell_players: Callable[["StandInGame", Json], None],
        tell_watchers: Callable[["StandInGame"], None],
    ) -> None:
        self.id = id
        self.names = {chess.WHITE: white, chess.BLACK: black}
        self.board = chess.Board(chess960=True)
        self.status = "started"
        self.winner: chess.Color | None = None
        self.moves_received: list[str] = []  # refused ones too
        self._days = int(terms.get("days") or 0)
        self._initial = int(terms.get("clock.limit", 0)) or self._days * 86400
        self._increment = int(terms.get("clock.increment", 0))
        self._is_rated = terms.get("rated") == "true"
        self._clocks = dict.fromkeys(chess.COLORS, float(self._initial))
        self._turn_began = _now()
        self._offers: set[str] = set()
        self._draw_offered_at = dict.fromkeys(chess.COLORS, -_PLIES_BETWEEN_DRAW_OFFERS)
        self.chat: list[Json] = []
        self._can_claim_from: float | None = None
        self._tell_players = tell_players
        self._tell_watchers = tell_watchers
        self.positions: list[Json] = [{"fen": self.board.fen(), "wc": self._initial, "bc": self._initial}]

    @property
    def is_over(self) -> bool:
        return self.status != "started"

    def act(self, name: str, action: list[str], form: Mapping[str, str]) -> None:
        color = name == self.names[chess.WHITE]
        if action[0] == "move":
            self.moves_received.append(action[1])
        if action == ["chat"]:
            self.chat += [{"user": name, "text": form["text"]}] * (form["room"] == "player")
            self._tell_players(
                self, {"type": "chatLine", "room": form["room"], "username": name, "text": form["text"]}
            )
            return
        if self.is_over:
            raise RefusalError("The game is over")
        can_claim = self._can_claim_from is not None and _now() >= self._can_claim_from
        match action:
            case ["move", uci] if color == self.board.turn:
                self._move(uci)
            case ["draw" | "takeback" as what, "yes" | "no" as answer]:
                self._negotiate(color, what, answer == "yes")
            case ["abort"] if len(self.board.move_stack) < 2:
                self.finish("aborted")
            case ["resign"]:
                self.finish("resign", not color)
            case ["claim-victory" | "claim-draw" as claim] if can_claim:
                self.finish("timeout", color if claim == "claim-victory" else None)
            case _:
                raise RefusalError("Not your turn, or not possible now")

    def leave(self, seconds: int) -> None:
        """A player has gone, and the other may claim the game after so long."""
        self._can_claim_from = _now() + seconds
        self._tell_players(self, {"type": "opponentGone", "gone": True, "claimWinInSeconds": seconds})

    def finish(self, status: str, winner: chess.Color | None = None) -> None:
        self._clocks = {color: self._left(color) for color in chess.COLORS}
        self.status, self.winner = status, winner
        self._tell_players(self, self.state())
        self._tell_watchers(self)

    def _move(self, uci: str) -> None:
        mover, usual = self.board.turn, chess.Board(self.board.fen())
        try:
            move = self.board.parse_san(usual.san(usual.parse_uci(uci)))
        except ValueError:
            raise RefusalError(f"Piece on {uci[:2]} cannot move to {uci[2:4]}") from None
        self._clocks[mover] = self._left(mover) + self._increment * (len(self.board.move_stack) >= 2)
        self._turn_began = _now()
        self.board.push(move)
        self._offers &= {_key(color, "draw") for color in chess.COLORS}
        clocks = {"wc": round(self._clocks[chess.WHITE]), "bc": round(self._clocks[chess.BLACK])}
        self.positions.append({"fen": self.board.fen(), "lm": move.uci(), **clocks})
        if outcome := self.board.outcome():
            self.finish(
                "mate" if self.board.is_checkmate() else "stalemate" if self.board.is_stalemate() else "draw",
                outcome.winner,
            )
        else:
            self._tell_players(self, self.state())
            self._tell_watchers(self)
        self._offers.discard(_key(not mover, "draw"))  # a move declines, but only after it has been told

    def _negotiate(self, color: chess.Color, what: str, agrees: bool) -> None:
        was_offered = _key(not color, what) in self._offers
        self._offers.discard(_key(not color, what))
        if agrees and what == "draw" and (was_offered or self.board.is_repetition(3)):
            self.finish("draw")
            return
        plies = len(self.board.move_stack)
        if what == "draw":
            if not agrees or plies <= self._draw_offered_at[color] + _PLIES_BETWEEN_DRAW_OFFERS:
                return  # with no sign in the stream
            self._draw_offered_at[color] = plies
        if agrees and was_offered:
            for _ in range(1 if self.board.turn == color else 2):
                self.board.pop()
        elif agrees:
            self._offers.add(_key(color, what))
        self._tell_players(self, self.state())

    def _left(self, color: chess.Color) -> float:
        is_running = color == self.board.turn and len(self.board.move_stack) >= 2 and not self.is_over
        return max(0, self._clocks[color] - (_now() - self._turn_began if is_running else 0))

    @property
    def _ending(self) -> Json:
        return {} if self.winner is None else {"winner": chess.COLOR_NAMES[self.winner]}

    @property
    def _speed(self) -> str:
        seconds, bounds = self._initial + 40 * self._increment, {"bullet": 180, "blitz": 480, "rapid": 1500}
        timed = next((speed for speed, bound in bounds.items() if seconds < bound), "classical")
        return "correspondence" if self._days else timed

    @property
    def _expiration(self) -> Json:
        if self._days or self.is_over or len(self.board.move_stack) >= 2:
            return {}
        idle, allowed = _now() - self._turn_began, _FIRST_MOVE_SECONDS[self._speed]
        return {"expiration": {"idleMillis": round(1000 * idle), "millisToMove": 1000 * allowed}}

    def state(self) -> Json:
        times = {_key(color, "time"): round(1000 * self._left(color)) for color in chess.COLORS}
        times |= dict.fromkeys(("winc", "binc"), 1000 * self._increment)
        moves = " ".join(move.uci() for move in self.board.move_stack)
        return {
            "type": "gameState",
            "moves": moves,
            "status": self.status,
            **times,
            **self._ending,
            **self._expiration,
            **dict.fromkeys(self._offers, True),
        }

    def full(self) -> Json:
        clock = {"initial": 1000 * self._initial, "increment": 1000 * self._increment}
        return {
            "type": "gameFull",
            "id": self.id,
            "variant": {"key": "standard"},
            "speed": self._speed,
            "rated": self._is_rated,
            "createdAt": 1_700_000_000_000,
            "initialFen": "startpos",
            "state": self.state(),
            **{chess.COLOR_NAMES[color]: user_json(name) for color, name in self.names.items()},
            **({"daysPerTurn": self._days} if self._days else {"clock": clock}),
        }

    def event_info(self, name: str) -> Json:
        return {**self.playing_info(name), "compat": {"board": self._speed != "bullet"}}

    def playing_info(self, name: str) -> Json:
        color = name == self.names[chess.WHITE]
        return {
            "gameId": self.id,
            "color": chess.COLOR_NAMES[color],
            "isMyTurn": self.board.turn == color,
            "opponent": {
                "id": self.names[not color].lower(),
                "username": self.names[not color],
                "rating": _RATING,
            },
            "secondsLeft": round(self._left(color)),
            "speed": self._speed,
            "variant": {"key": "standard"},
        }

    def _players(self) -> dict[str, Json]:
        return {
            chess.COLOR_NAMES[color]: {"user": user_json(name), "rating": _RATING}
            for color, name in self.names.items()
        }

    def export(self, *, with_pgn: bool) -> Json:
        players = self._players()
        for color in chess.COLORS if self._is_rated and self.is_over else ():
            sign = 0 if self.winner is None else 1 if self.winner == color else -1
            players[chess.COLOR_NAMES[color]]["ratingDiff"] = sign * _RATING_CHANGE
        about = {"id": self.id, "createdAt": 1_700_000_000_000, "variant": "standard", "status": self.status}
        return {**about, "players": players, **self._ending, **({"pgn": self._pgn()} if with_pgn else {})}

    def _pgn(self) -> str:
        tree = chess.pgn.Game()
        tree.add_line(self.board.move_stack)
        tree.headers.update(
            Site=f"https://lichess.org/{self.id}",
            White=self.names[chess.WHITE],
            Black=self.names[chess.BLACK],
            Result={chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}[self.winner],
            Termination=_TERMINATIONS.get(self.status, "Normal"),
        )
        if self.status in ("started", "aborted"):
            tree.headers["Result"] = "*"
        return str(tree)

    def description(self) -> Json:
        about = {"id": self.id, "variant": {"key": "standard"}, "status": {"name": self.status}}
        return {**about, "players": self._players(), "fen": self.board.fen(), **self._ending}

    def featured(self) -> Json:
        players = [
            {"color": side, **about, "seconds": self._initial} for side, about in self._players().items()
        ]
        return {
            "t": "featured",
            "d": {"id": self.id, "orientation": "white", "players": players, "fen": self.board.fen()},
        }


def _key(color: chess.Color, name: str) -> str:
    return chess.COLOR_NAMES[color][0] + name


def _now() -> float:
    return asyncio.get_running_loop().time()
