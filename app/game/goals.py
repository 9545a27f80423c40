"""What a chapter of a course may ask for. The values are those of its `Goal` tag."""

import enum
from collections.abc import Callable

import chess

from app.core.positions import after


class Goal(enum.StrEnum):
    READ = "read"
    SOLVE = "solve"  # the author's moves
    BEST = "best"  # the author's moves, or others that the analyst finds as good
    COLLECT = "collect"

    MATE = "mate"
    WIN = "win"
    PROMOTE = "promote"
    DRAW = "draw"

    CAPTURE = "capture"
    CHECK = "check"
    ESCAPE = "escape"
    STALEMATE = "stalemate"
    CASTLE = "castle"
    EN_PASSANT = "en passant"

    @property
    def is_played_out(self) -> bool:
        return self in (Goal.MATE, Goal.WIN, Goal.PROMOTE, Goal.DRAW)

    @property
    def needs_moves(self) -> bool:
        return self in (Goal.SOLVE, Goal.BEST)


# The goals that one legal move reaches or misses.
MOVE_GOALS: dict[Goal, Callable[[chess.Board, chess.Move], bool]] = {
    Goal.CAPTURE: chess.Board.is_capture,
    Goal.CHECK: chess.Board.gives_check,
    Goal.ESCAPE: lambda board, _: board.is_check(),
    Goal.STALEMATE: lambda board, move: after(board, [move]).is_stalemate(),
    Goal.CASTLE: chess.Board.is_castling,
    Goal.EN_PASSANT: chess.Board.is_en_passant,
}
