"""Collect quiet positions with Stockfish's scores, for `tuning.fit`. Run it again to add more.

Masters resign early and keep material level, so each game is only a start: short walks lead off it,
mostly by Stockfish's moves and sometimes by a random one, and a longer walk plays out its ending.
"""

import argparse
import lzma
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import chess
import chess.pgn

from app.uci.messages import number_after
from tools.node import stockfish_command
from tools.paths import WORK, add_data_argument

LABELS = WORK / "tuning" / "labels.txt"

_DEPTH = 3
_GAME_STRIDE = 11  # the file is sorted by player
_WALKS_PER_GAME = 8
_WALK_PLIES = 5
_ENDING_PLIES = 30
_RANDOM_SHARE = 0.15
_DECIDED = 800


class _Judge:
    """Talks to Stockfish directly: the general client would take longer than these tiny searches."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def ask(self, fen: str) -> tuple[chess.Move, int] | None:
        """The best move and the mover's score, or None if the game is decided."""
        print(f"position fen {fen}\ngo depth {_DEPTH}", file=self._process.stdin, flush=True)
        info: list[str] = []
        for line in self._process.stdout or ():
            if line.startswith("bestmove"):
                if "cp" not in info or "pv" not in info or abs(number_after(info, "cp")) > _DECIDED:
                    return None
                return chess.Move.from_uci(line.split()[1]), number_after(info, "cp")
            info = line.split()
        raise RuntimeError("Stockfish stopped")


def _walk(judge: _Judge, board: chess.Board, plies: int, rng: random.Random) -> Iterator[str]:
    for _ in range(plies):
        fen = board.fen()
        answer = judge.ask(fen)
        if answer is None or board.is_insufficient_material():
            return
        move, score = answer
        if not (board.is_check() or board.is_capture(move) or move.promotion) and board.halfmove_clock < 30:
            yield f"{fen};{score}\n"
        if rng.random() < _RANDOM_SHARE:
            captures = list(board.generate_legal_captures()) if rng.random() < 0.5 else []
            move = rng.choice(captures or list(board.legal_moves))
        board.push(move)


def _label_game(judge: _Judge, game: chess.pgn.Game, rng: random.Random) -> Iterator[str]:
    moves = list(game.mainline_moves())
    branches = rng.sample(range(len(moves)), min(_WALKS_PER_GAME, len(moves)))
    board = game.board()
    for ply, move in enumerate(moves):
        if ply in branches:
            yield from _walk(judge, board.copy(stack=False), _WALK_PLIES, rng)
        board.push(move)
    yield from _walk(judge, board, _ENDING_PLIES, rng)


def _games(source: TextIO, first: int, count: int) -> Iterator[tuple[int, chess.pgn.Game]]:
    for _ in range(first * _GAME_STRIDE):
        chess.pgn.skip_game(source)
    for number in range(first, count):
        if (game := chess.pgn.read_game(source)) is None:
            return
        yield number, game
        for _ in range(_GAME_STRIDE - 1):
            chess.pgn.skip_game(source)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool tuning.label", description=__doc__)
    add_data_argument(parser, "--masters", "masters.pgn.xz")
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--labels", type=Path, default=LABELS)
    options = parser.parse_args(arguments)
    options.labels.parent.mkdir(parents=True, exist_ok=True)
    with (
        options.labels.open("a+", encoding="ascii") as labels,
        lzma.open(options.masters, "rt", encoding="utf-8", errors="replace") as source,
        subprocess.Popen(
            stockfish_command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as process,
    ):
        labels.seek(0)
        done = sum(line == "\n" for line in labels)  # a blank line ends each game
        for number, game in _games(source, done, options.games):
            labels.write("".join(_label_game(_Judge(process), game, random.Random(number))) + "\n")
            labels.flush()
        process.kill()
