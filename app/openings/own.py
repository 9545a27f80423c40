"""What a player's own games went on with in a position."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import chess

from app.openings.table import Continuation, most_played_first

_MAX_PLIES = 40


class OwnTable:
    """Like `OpeningTable`, but filled a game at a time. Unfinished games count as games, with no result."""

    def __init__(self) -> None:
        self._results: dict[bytes, dict[chess.Move, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def add(self, start: chess.Board, moves: Sequence[chess.Move], result: str) -> None:
        """Count one game, whose `result` is as in PGN. A position that it repeats counts once."""
        board = start.copy(stack=False)
        choices: dict[bytes, chess.Move] = {}
        for move in moves[:_MAX_PLIES]:
            if not move:
                break
            choices.setdefault(board.pack(ignore_counters=True), move)
            board.push(move)
        for position, move in choices.items():
            self._results[position][move][result] += 1

    def continuations(self, board: chess.Board) -> list[Continuation]:
        return most_played_first(
            Continuation(move, results.total(), results["1-0"], results["1/2-1/2"], results["0-1"])
            for move, results in self._results.get(board.pack(ignore_counters=True), {}).items()
        )
