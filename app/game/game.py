"""One game: its players, moves, clocks and result."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import chess

from app.core.material import captured_piece
from app.game.clock import UNTIMED, Stopwatch, TimeControl
from app.game.result import Reason, Result, automatic_result, claimable_draw, timeout_result

# Of the move that this side made at this index: the seconds spent, and those left on its clock.
Timing = Callable[[chess.Color, int], tuple[float | None, float | None]]


class GameError(ValueError):
    """The rules do not allow this now. The game is unchanged."""


class Origin(enum.StrEnum):
    """Where a game's moves come from."""

    HERE = "here"
    IMPORTED = "imported"
    LIVE = "live"
    LINK = "link"
    SITE = "site"

    @property
    def has_details(self) -> bool:
        """Whether the players, the result and the like are the person's to change."""
        return self is Origin.IMPORTED


@dataclass(frozen=True)
class Player:
    """`level` is set for the computer, `profile` for a local profile, and `remote` for someone elsewhere."""

    name: str
    level: str = ""
    profile: str = ""
    remote: bool = False
    rating: int | None = None

    @property
    def is_here(self) -> bool:
        """Whether this player's moves come from the board on this device."""
        return not (self.level or self.remote)


@dataclass(frozen=True)
class Ply:
    """A played move. `spent` is the thinking time and `clock` what the mover had left, where known."""

    move: chess.Move
    san: str
    captured: chess.Piece | None
    spent: float | None = None
    clock: float | None = None


@dataclass(eq=False)
class Game:
    """Change it through its methods, and treat `board` and `plies` as read-only.

    `extras` is for other features: JSON data under a name of their own, saved with the game.
    `source` is the PGN of an imported game, which holds its tags, comments and variations.
    """

    id: str
    started: float
    white: Player = Player("White")
    black: Player = Player("Black")
    board: chess.Board = field(default_factory=chess.Board)
    time_control: TimeControl = UNTIMED
    title: str = ""
    result: Result | None = None
    draw_offer: chess.Color | None = None
    assisted: bool = False  # help or an undo was used, so the game is unrated
    source: str = ""
    extras: dict[str, Any] = field(default_factory=dict)
    origin: Origin = Origin.HERE
    agreed_rated: bool = False  # by a friend on another device
    plies: list[Ply] = field(default_factory=list, init=False)
    move_timer: Stopwatch = field(default_factory=Stopwatch, init=False)

    def __post_init__(self) -> None:
        self.board = self.board.copy(stack=False)
        self.result = self.result or automatic_result(self.board)
        if self.source and self.origin is Origin.HERE:
            self.origin = Origin.IMPORTED

    def player(self, color: chess.Color) -> Player:
        return self.white if color else self.black

    @property
    def local_colors(self) -> tuple[chess.Color, ...]:
        return tuple(color for color in chess.COLORS if self.player(color).is_here)

    @property
    def has_remote_player(self) -> bool:
        return self.white.remote or self.black.remote

    @property
    def in_progress(self) -> bool:
        return bool(self.plies) and self.result is None

    def position(self, ply: int) -> chess.Board:
        """A copy of the board, with its history, after `ply` moves."""
        board = self.board.copy()
        for _ in range(len(self.plies) - ply):
            board.pop()
        return board

    def copy_to_play_on(self, id: str, now: float) -> "Game":
        """The same moves as a new, unrated game here. This one keeps its result and annotations."""
        game = replace(self, id=id, started=now, board=self.board.root(), source="", extras={})
        game.origin, game.assisted, game.board, game.plies = (
            Origin.HERE,
            True,
            self.board.copy(),
            self.plies.copy(),
        )
        return game

    def take_over(self, version: "Game") -> None:
        """The moves, result and notes of another version of this game. A review of other moves goes."""
        if self.board.move_stack != version.board.move_stack:
            self.extras.pop("review", None)
        self.board, self.plies, self.result, self.source = (
            version.board,
            version.plies,
            version.result,
            version.source,
        )

    # Moves

    def play(self, move: chess.Move, now: float) -> None:
        """Make a move and press the clock. A move made too late loses on time instead."""
        if self.result:
            raise GameError("The game is over.")
        if not self.board.is_legal(move):
            raise GameError(f"{move.uci()} is not a legal move here.")
        if self.check_flag(now):
            return
        left = self.time_left(self.board.turn, now)
        clock = None if left is None else round(left + self.time_control.increment, 1)
        if self.draw_offer != self.board.turn:
            self.draw_offer = None  # moving declines the other side's offer
        self.record(move, spent=round(self.move_timer.read(now), 1), clock=clock)
        self.move_timer = Stopwatch(running_since=now)
        if result := automatic_result(self.board):
            self.finish(result, now)

    def record(self, move: chess.Move, *, spent: float | None = None, clock: float | None = None) -> None:
        """Add a legal move that was played and timed elsewhere. The result is left as it is."""
        captured = captured_piece(self.board, move)
        self.plies.append(Ply(move, self.board.san_and_push(move), captured, spent, clock))

    def follow(self, moves: Sequence[chess.Move], timing: Timing | None = None) -> None:
        """Make the moves these, which were played elsewhere. Those that it has already keep their times."""
        while self.board.move_stack != list(moves[: len(self.plies)]):
            self.board.pop()
            self.plies.pop()
        for index in range(len(self.plies), len(moves)):
            spent, clock = timing(self.board.turn, index) if timing else (None, None)
            self.record(moves[index], spent=spent, clock=clock)

    @property
    def undo_length(self) -> int:
        """How many plies `undo` takes back: to the last turn of someone at this board, or 0 if none."""
        for count in (1, 2):
            mover = self.board.turn if count == 2 else not self.board.turn
            if count <= len(self.plies) and self.player(mover).is_here:
                return count
        return 0

    def undo(self, now: float, plies: int | None = None) -> None:
        """Take moves back, reopening a finished game. Both clocks return to what they showed then."""
        count = self.undo_length if plies is None else plies
        if not 0 < count <= len(self.plies):
            raise GameError("There is no move to take back.")
        was_paused = self.is_paused
        for _ in range(count):
            self.board.pop()
            self.plies.pop()
        self.result = self.draw_offer = None
        self.assisted = True
        self.move_timer = Stopwatch()
        if not was_paused:
            self.resume(now)

    # Endings

    def finish(self, result: Result, now: float) -> None:
        if self.result:
            raise GameError("The game is over.")
        self.result, self.draw_offer = result, None
        self.move_timer.stop(now)

    def resign(self, color: chess.Color, now: float) -> None:
        self.finish(Result(not color, Reason.RESIGNATION), now)

    def offer_draw(self, color: chess.Color) -> None:
        if self.result:
            raise GameError("The game is over.")
        self.draw_offer = color

    def answer_draw(self, *, accept: bool, now: float) -> None:
        if self.draw_offer is None:
            raise GameError("No draw has been offered.")
        self.draw_offer = None
        if accept:
            self.finish(Result(None, Reason.AGREEMENT), now)

    def claimable_draw(self) -> Reason | None:
        return None if self.result else claimable_draw(self.board)

    def claim_draw(self, now: float) -> None:
        reason = self.claimable_draw()
        if reason is None:
            raise GameError("There is no draw to claim.")
        self.finish(Result(None, reason), now)

    # Clocks. They start with the first move.

    def clock_after(self, color: chess.Color, ply: int) -> float | None:
        """What a side's clock showed once `ply` moves had been made; None without a game clock."""
        if not self.time_control.initial:
            return None
        turn_then = self.board.turn == ((len(self.plies) - ply) % 2 == 0)
        for index in range(ply - (2 if turn_then == color else 1), -1, -2):
            if self.plies[index].clock is not None:
                return self.plies[index].clock
        return self.time_control.initial

    def time_left(self, color: chess.Color, now: float) -> float | None:
        clock = self.clock_after(color, len(self.plies))
        if clock is None or color != self.board.turn:
            return clock
        return max(0, clock - self.move_timer.read(now))

    def time_to_flag(self, now: float) -> float | None:
        """Seconds until the side to move loses on time, by either the clock or the countdown."""
        limits = (self.clock_after(self.board.turn, len(self.plies)), self.time_control.per_move or None)
        nearest = min((limit for limit in limits if limit is not None), default=None)
        return None if nearest is None else max(0, nearest - self.move_timer.read(now))

    def check_flag(self, now: float) -> bool:
        """End the game if the side to move is out of time, and say whether that just happened."""
        if self.result or self.time_to_flag(now) != 0:
            return False
        self.finish(timeout_result(self.board), now)
        return True

    @property
    def is_paused(self) -> bool:
        return bool(self.time_control) and self.in_progress and self.move_timer.running_since is None

    def pause(self, now: float) -> None:
        self.move_timer.stop(now)

    def resume(self, now: float) -> None:
        if self.in_progress:
            self.move_timer.start(now)
