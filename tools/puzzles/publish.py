"""Add the miner's finds to static/data/puzzles.csv, and give every puzzle its themes and rating afresh."""

import argparse
import asyncio
import base64
import dataclasses
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from pathlib import Path

import chess

from app.analysis import line_themes
from app.motifs.line import PlayedLine
from app.review.phases import phase_of
from app.train.puzzle import MINED_PREFIX, Puzzle, read_puzzles, write_puzzles
from tools.compile.native import natively
from tools.engines import stockfish
from tools.paths import DATA, add_data_argument
from tools.puzzles.difficulty import Model, feature_table
from tools.puzzles.finds import read_finds
from tools.puzzles.ideas import line_ideas
from tools.puzzles.proof import is_for_strong_players, stands_deeper
from tools.puzzles.reference import positions, read_reference

PUZZLES = DATA / "puzzles.csv"
EASIEST, HARDEST = 600, 2400


def unrated_puzzle(fen: str, moves: Sequence[str]) -> Puzzle:
    """The id follows from the position, so people's history survives a new edition of the set."""
    digest = base64.b32encode(hashlib.sha256(f"{fen} {moves[0]}".encode()).digest()).decode().lower()
    board = chess.Board(fen)
    themes = tuple(
        sorted({*line_themes(board, moves), *line_ideas(PlayedLine(board, moves)), phase_of(board).value})
    )
    return Puzzle(MINED_PREFIX + digest[:7], fen, tuple(moves), 0, themes)


def new_puzzles(puzzles: Iterable[Puzzle], known: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Those that share no position with a known puzzle, or with each other."""
    seen = {position for puzzle in known for position in positions(puzzle)}
    for puzzle in puzzles:
        own = positions(puzzle)
        if seen.isdisjoint(own):
            seen.update(own)
            yield puzzle


def rated(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    ratings = Model.load().ratings(feature_table(puzzles)).clip(EASIEST, HARDEST)
    return [dataclasses.replace(p, rating=round(rating)) for p, rating in zip(puzzles, ratings, strict=True)]


async def _standing(puzzles: Iterable[Puzzle], shipped: Iterable[Puzzle]) -> list[Puzzle]:
    """A new rating can make a puzzle a hard one, which must then bear the deeper search."""
    proved = {puzzle.id for puzzle in shipped if is_for_strong_players(puzzle)}
    with stockfish() as engine:
        return [puzzle for puzzle in puzzles if puzzle.id in proved or await stands_deeper(engine, puzzle)]


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool puzzles.publish", description=__doc__)
    add_data_argument(parser, "--reference", "lichess_puzzles.csv.xz")
    parser.add_argument("finds", type=Path, nargs="*", help="files that puzzles.mine wrote")
    options = parser.parse_args(arguments)
    shipped = read_puzzles(PUZZLES.read_text(encoding="utf-8")) if PUZZLES.exists() else []
    lines = [(puzzle.fen, puzzle.moves) for puzzle in shipped]
    lines += [(find.fen, tuple(find.moves.split())) for path in options.finds for find in read_finds(path)]
    puzzles = list(new_puzzles(starmap(unrated_puzzle, lines), read_reference(options.reference)))
    puzzles = asyncio.run(_standing(rated(puzzles), shipped))
    PUZZLES.write_bytes(write_puzzles(sorted(puzzles, key=lambda puzzle: puzzle.id)).encode())
    print(f"Wrote {len(puzzles)} puzzles, where there were {len(shipped)}.")
