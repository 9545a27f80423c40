"""Lichess's rated puzzles (database.lichess.org, CC0), which the difficulty model learns from."""

import csv
import lzma
import zlib
from pathlib import Path

import chess

from app.train.puzzle import COLUMNS, Puzzle


def read_reference(path: Path) -> list[Puzzle]:
    with lzma.open(path, "rt", encoding="utf-8", newline="") as file:
        return [Puzzle.from_row([row[column] for column in COLUMNS]) for row in csv.DictReader(file)]


def is_held_out(puzzle: Puzzle) -> bool:
    """One puzzle in five is kept from the model, to measure it on."""
    return zlib.crc32(puzzle.id.encode()) % 5 == 0


def positions(puzzle: Puzzle) -> tuple[str, str]:
    """Where the men stand before and after the mistake. Puzzles that share either count as one."""
    board = chess.Board(puzzle.fen)
    board.push(chess.Move.from_uci(puzzle.moves[0]))
    return puzzle.fen.split()[0], board.board_fen()
