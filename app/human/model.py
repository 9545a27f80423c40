"""The model of human play, on python-chess's boards."""

from functools import cache
from pathlib import Path

import chess

from app import engine
from app.engine.core import Intuition, Position, legal_moves
from app.engine.notation import from_move, refuse_impossible, set_up, to_move

# The worker's files have the same layout as a checkout.
WEIGHTS = Path(engine.__file__).parents[2] / "static" / "data" / "human.bin"

_LATEST_PLY = 400  # the facts tell no later ones apart


class Model:
    """`load` a board, or make moves on `position` and `look`. Then ask for the `odds`, at any ratings."""

    def __init__(self, weights: bytes, position: Position) -> None:
        self.position = position
        self._intuition = Intuition(position, bytearray(weights))
        if len(weights) != (wanted := self._intuition.weight_bytes):
            raise ValueError(f"The model of human play has {len(weights)} bytes, not {wanted}")

    def load(self, board: chess.Board) -> "Model":
        """The position must be a possible one."""
        position, past = self.position, board.copy(stack=2)
        last_moves: list[chess.Move] = []
        while past.move_stack and past.peek():  # a pass is not followed back
            last_moves.insert(0, past.pop())
        past.clear_stack()
        set_up(position, past)
        theirs = ours = taken = 0
        for move in last_moves:
            theirs, ours = from_move(position, move, chess960=board.chess960), theirs
            taken = position.victim(theirs)
            position.make(theirs)
        self.look(theirs, ours, taken, board.ply())
        return self

    def look(self, their_move: int, own_move: int, taken: int, ply: int) -> None:
        """Given the last two moves made on `position`, or 0, and the type of the piece that the last took."""
        self._intuition.look(their_move, own_move, taken, min(ply, _LATEST_PLY), True)
        self._intuition.look_again()

    def odds(self, rating: int) -> dict[int, float]:
        """By the engine's own moves."""
        odds = self._intuition.odds(round(max(0, min(rating, 4000))))
        return dict(zip(legal_moves(self.position), odds, strict=True))


@cache
def shipped_model() -> Model:
    return Model(WEIGHTS.read_bytes(), Position())


def move_odds(board: chess.Board, rating: int) -> dict[chess.Move, float]:
    """How likely a player of that Lichess rating is to play each legal move, the likeliest first.

    The last two moves in the board's stack count, where it has them. Ratings beyond 500 to 2500 are taken as
    those limits. Raises `ValueError` for an impossible position.
    """
    refuse_impossible(board)
    ranked = sorted(shipped_model().load(board).odds(rating).items(), key=lambda entry: -entry[1])
    return {to_move(move, chess960=board.chess960): odds for move, odds in ranked}
