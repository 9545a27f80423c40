"""Give the miner's finds their themes and ratings, and write static/data/puzzles.csv."""

import argparse
import base64
import dataclasses
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import chess

from app.analysis import line_themes
from app.review.phases import phase_of
from app.train.puzzle import MINED_PREFIX, Puzzle, write_puzzles
from tools.paths import DATA, WORK, add_data_argument
from tools.puzzles.difficulty import Model, feature_table
from tools.puzzles.finds import Find, read_finds
from tools.puzzles.reference import positions, read_reference

PUZZLES = DATA / "puzzles.csv"
EASIEST, HARDEST = 600, 2400


def unrated_puzzle(find: Find) -> Puzzle:
    """The id follows from the position, so people's history survives a new edition of the set."""
    moves = tuple(find.moves.split())
    digest = hashlib.sha256(f"{find.fen} {moves[0]}".encode()).digest()
    board = chess.Board(find.fen)
    themes = tuple(sorted({*line_themes(board, moves), phase_of(board).value}))
    return Puzzle(MINED_PREFIX + base64.b32encode(digest).decode().lower()[:7], find.fen, moves, 0, themes)


def new_puzzles(puzzles: Iterable[Puzzle], known: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Those that share no position with a known puzzle, or with each other."""
    seen = {position for puzzle in known for position in positions(puzzle)}
    for puzzle in puzzles:
        own = positions(puzzle)
        if seen.isdisjoint(own):
            seen.update(own)
            yield puzzle


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool puzzles.publish", description=__doc__)
    add_data_argument(parser, "--reference", "lichess_puzzles.csv.xz")
    parser.add_argument("finds", type=Path, nargs="*", default=[WORK / "puzzle-finds.jsonl"])
    options = parser.parse_args(arguments)
    finds = [find for path in options.finds for find in read_finds(path)]
    if not finds:
        parser.error("there are no finds; run `run.py tool puzzles.mine` first")
    puzzles = list(new_puzzles(map(unrated_puzzle, finds), read_reference(options.reference)))
    ratings = Model.load().ratings(feature_table(puzzles)).clip(EASIEST, HARDEST)
    rated = (dataclasses.replace(p, rating=round(rating)) for p, rating in zip(puzzles, ratings, strict=True))
    PUZZLES.write_bytes(write_puzzles(sorted(rated, key=lambda puzzle: puzzle.id)).encode())
    print(f"Wrote {len(puzzles)} puzzles, from {len(finds)} finds.")
