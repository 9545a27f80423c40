"""Where a game left the repertoire."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from app.core.positions import continued
from app.learn.repertoire.book import Book, key_of
from app.learn.repertoire.repertoire import MOST_PLIES


@dataclass(frozen=True)
class Departure:
    """`move` was played in `board`, and is not among the `prepared`. It is None if the game never left."""

    board: chess.Board
    move: chess.Move | None
    prepared: tuple[chess.Move, ...]


def departure_of(book: Book, start: chess.Board, moves: Sequence[chess.Move]) -> Departure | None:
    """The last time counts, as a game may transpose back. None if there is nothing to compare."""
    if not book.steps or start.chess960 or start != chess.Board():
        return None
    board, last = chess.Board(), 0
    for move in moves[:MOST_PLIES]:
        board.push(move)
        if key_of(board) in book.arrivals and not board.is_repetition(2):
            last = board.ply()
    board = continued(start, moves[:last])
    return Departure(board, moves[last] if last < len(moves) else None, tuple(book.steps_at(board)))
