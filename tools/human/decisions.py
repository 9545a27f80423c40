"""The moves that rated people made, to measure the model and the levels against."""

from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn
from chess.engine import PovScore

_SKIPPED_PLIES = 10


@dataclass(frozen=True)
class Decision:
    """`score` is the file's evaluation of `board`, if it has one."""

    board: chess.Board
    move: chess.Move
    rating: int
    score: PovScore | None


def read_decisions(path: Path) -> list[Decision]:
    """Every move after the fifth."""
    decisions = []
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for node in game.mainline():
                if board.ply() >= _SKIPPED_PLIES:
                    rating = int(game.headers["WhiteElo" if board.turn == chess.WHITE else "BlackElo"])
                    decisions.append(Decision(board.copy(stack=2), node.move, rating, node.parent.eval()))
                board.push(node.move)
    return decisions
