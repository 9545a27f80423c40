"""A second opinion on what a move costs in material. It shares no code with the review, nor its engine."""

import json
import os
import shutil
from pathlib import Path

import chess
import chess.engine

BUDGETS = (8_000, 40_000)  # nodes a move
_LEAST_PLIES, _MOST_PLIES = 8, 18
_POINTS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Judge:
    """The system's Stockfish plays against itself. With a `folder`, its games are kept for a later run."""

    def __init__(self, folder: Path | None) -> None:
        program = shutil.which("stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
        if program is None:
            raise SystemExit(
                "The judge needs Stockfish on the PATH. On Debian, install the package stockfish."
            )
        self._engine = chess.engine.SimpleEngine.popen_uci(program)
        self._file = folder and folder / "judge.jsonl"
        lines = self._file.read_text().splitlines() if self._file and self._file.exists() else []
        self._known: dict[str, list[str]] = dict(map(json.loads, lines))

    def close(self) -> None:
        self._engine.quit()

    def losses(self, board: chess.Board, move: chess.Move, better: chess.Move) -> list[int]:
        """At each budget: the points that the mover has after the better move, less those after his own."""
        return [self._lead(board, better, nodes) - self._lead(board, move, nodes) for nodes in BUDGETS]

    def game(self, board: chess.Board, move: chess.Move, nodes: int) -> chess.Board:
        position, key = chess.Board(board.fen()), f"{board.fen()} {move} {nodes}"
        position.push(move)
        for uci in self._known.get(key, ()):
            position.push_uci(uci)
        if key not in self._known:
            self._play_on(position, nodes, key)
            self._known[key] = [each.uci() for each in position.move_stack[1:]]
            if self._file:
                with self._file.open("a") as file:
                    print(json.dumps([key, self._known[key]]), file=file)
        return position

    def _play_on(self, position: chess.Board, nodes: int, name: str) -> None:
        quiet = 0
        for plies in range(_MOST_PLIES):
            if position.is_game_over() or (plies >= _LEAST_PLIES and quiet >= 2):
                return
            move = self._engine.play(position, chess.engine.Limit(nodes=nodes), game=name).move
            assert move
            is_loud = position.is_capture(move) or position.gives_check(move) or move.promotion
            quiet = 0 if is_loud else quiet + 1
            position.push(move)

    def _lead(self, board: chess.Board, move: chess.Move, nodes: int) -> int:
        men = self.game(board, move, nodes).piece_map().values()
        return sum(_POINTS.get(man.piece_type, 0) * (1 if man.color == board.turn else -1) for man in men)
