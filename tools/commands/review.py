"""`run.py review FILE`: review the games in a PGN file, and write them annotated to standard output."""

import argparse
import asyncio
import json
import sys
from pathlib import Path

from app.game.pace import hasty_moves
from app.openings.names import OpeningNames
from app.openings.table import OpeningTable
from app.pgn import Reading, read_pgn, write_pgn
from app.pgn.convert import from_pgn
from app.review import Review, ReviewedMove, ReviewError, analyse
from app.review.habits import habit_of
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
    parser.add_argument(
        "--json", action="store_true", help="write a line of JSON for each game, with its errors"
    )
    options = parser.parse_args(arguments)
    name = options.file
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
        return asyncio.run(_review_all(reading, as_json=options.json))
    except EngineError as error:
        print(error, file=sys.stderr)
        return 1


def _as_data(move: ReviewedMove) -> dict[str, object]:
    reason, explanation = move.reason, move.explanation()
    assert reason and explanation
    return {
        "ply": move.ply,
        "grade": move.grade,
        "best": move.board.uci(move.best_line[0]),
        "cause": reason.cause,
        "material": reason.material,
        "habit": habit_of(move),
        "text": explanation.text,
    }


async def _review_all(reading: Reading, *, as_json: bool) -> int:
    """A game that cannot be reviewed is written as it came, so that nothing is lost."""
    book, names, status = shipped_book(), OpeningNames(names_file()), 0
    with stockfish() as engine:
        for number, game in enumerate(reading.games, 1):
            print(f"Reviewing game {number} of {len(reading.games)} ...", file=sys.stderr)
            data: dict[str, object]
            try:
                review = Review(game.end().board())
            except ReviewError as error:
                print(f"Game {number}: {error}", file=sys.stderr)
                status, data = 1, {"errors": [], "problem": str(error)}
            else:
                review.consult(book)
                review.hasty = hasty_moves(from_pgn(game, 0))
                await engine.new_game()
                await analyse(review, engine)
                annotate(game, review)
                data = {"errors": [_as_data(move) for move in review.moves() if move.grade.is_error]}
            text = json.dumps(data) if as_json else write_pgn(names.tagged(game)).rstrip() + "\n"
            sys.stdout.buffer.write(f"{text}\n".encode())
            sys.stdout.buffer.flush()
    return status
