"""`run.py review FILE`: review the games in a PGN file, and write them annotated to standard output."""

import argparse
import asyncio
import sys
from pathlib import Path

from app.openings.names import OpeningNames
from app.openings.table import OpeningTable
from app.pgn import Reading, read_pgn, write_pgn
from app.pgn.convert import from_pgn
from app.review import Review, ReviewError, analyse
from app.review.haste import hasty_moves
from app.uci.interface import EngineError
from app.wording.annotate import annotate
from tools.engines import stockfish
from tools.openings.names import names_file
from tools.paths import DATA


def shipped_book() -> OpeningTable:
    return OpeningTable((DATA / "openings.bin").read_bytes())


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py review", description=__doc__)
    parser.add_argument("file", help="a PGN file, or - for standard input")
    name = parser.parse_args(arguments).file
    try:
        reading = read_pgn(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except OSError as error:
        print(f"Could not read {name}: {error.strerror}.", file=sys.stderr)
        return 1
    for remark in (*reading.notes, *reading.problems):
        print(remark, file=sys.stderr)
    if not reading.games:
        print(f"{name} holds no game to review.", file=sys.stderr)
        return 1
    try:
        return asyncio.run(_review_all(reading))
    except EngineError as error:
        print(error, file=sys.stderr)
        return 1


async def _review_all(reading: Reading) -> int:
    """A game that cannot be reviewed is written as it came, so that nothing is lost."""
    book, names, status = shipped_book(), OpeningNames(names_file()), 0
    with stockfish() as engine:
        for number, game in enumerate(reading.games, 1):
            print(f"Reviewing game {number} of {len(reading.games)} ...", file=sys.stderr)
            try:
                review = Review(game.end().board())
            except ReviewError as error:
                print(f"Game {number}: {error}", file=sys.stderr)
                status = 1
            else:
                review.consult(book)
                review.hasty = hasty_moves(from_pgn(game, 0))
                await engine.new_game()
                await analyse(review, engine)
                annotate(game, review)
            sys.stdout.buffer.write(write_pgn(names.tagged(game)).rstrip().encode() + b"\n\n")
            sys.stdout.buffer.flush()
    return status
