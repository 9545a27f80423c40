"""Mine the mistakes that the model of human play makes when it plays on from amateurs' games. It resumes.

Stockfish's time is the cost, so it sees only the drafts of which the set is short.
"""

import argparse
import asyncio
import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess

from app.core.material import balance
from app.train.puzzle import read_puzzles
from tools.compile.native import natively
from tools.engines import stockfish
from tools.human.examples import read_games
from tools.paths import WORK, add_data_argument
from tools.puzzles.drafts import Drafter
from tools.puzzles.finds import Find, append_find, read_finds
from tools.puzzles.ideas import ending_of
from tools.puzzles.kinds import WANTED, kinds_of
from tools.puzzles.proof import proven
from tools.puzzles.publish import PUZZLES, rated, unrated_puzzle
from tools.puzzles.reference import positions

_SOURCE = "people"
_RATINGS = range(1000, 2401, 100)
_FIRST_PLY, _PLIES_APART = 16, 8
_UNEVEN = range(2, 7)  # pawns
_CONTEST, _LEAST_PAWNS = 2, 3
_ENDINGS = {"pawnEndgame": 4, "rookEndgame": 8}  # plies between their starts
_MARGIN = 1.03  # some finds turn out to be known positions


def _starts(moves: list[str], short: set[str], rng: random.Random) -> Iterator[chess.Board]:
    """Positions a few moves apart: wanted endings that are still a contest, or else uneven material."""
    board, due = chess.Board(), _FIRST_PLY + rng.randrange(_PLIES_APART)
    for san in moves:
        try:
            board.push_san(san)
        except ValueError:  # a few records are damaged
            return
        if board.ply() < due:
            continue
        ending, lead = ending_of(board), abs(balance(board))
        if ending in short and lead <= _CONTEST and board.pawns.bit_count() >= _LEAST_PAWNS:
            due = board.ply() + _ENDINGS[ending]
            yield board
        elif short - set(_ENDINGS) and lead in _UNEVEN:
            due = board.ply() + _PLIES_APART
            yield board


def _short_of(counts: Counter[str]) -> set[str]:
    """Any puzzle will do only where those of the wanted kinds will not make up the total."""
    missing = {kind: round(count * _MARGIN) - counts[kind] for kind, count in WANTED.items()}
    missing["any"] -= max(0, missing["hard"])
    return {kind for kind, count in missing.items() if count > 0}


async def _mine(options: argparse.Namespace) -> None:
    finds = [find for find in read_finds(options.finds) if find.source == _SOURCE]
    known = read_puzzles(PUZZLES.read_text(encoding="utf-8"))
    seen = {puzzle.fen for puzzle in known}
    counts = Counter(kind for puzzle in known for kind in kinds_of(puzzle))
    counts.update(kind for find in finds if find.fen not in seen for kind in find.lead.split())
    seen = {fen.split()[0] for fen in (*seen, *(find.fen for find in finds))}
    first = 1 + max((find.game for find in finds), default=-1)
    rng = random.Random(first)
    drafter = Drafter(rng)
    with stockfish() as judge:
        for number, game in enumerate(read_games(options.games)[first:], first):
            if not (short := _short_of(counts) & set(options.kinds)):
                break
            for start in _starts(game.moves.split(), short, rng):
                for fen, line in drafter.drafts(start, rng.choice(_RATINGS)):
                    (puzzle,) = rated([unrated_puzzle(fen, [move.uci() for move in line])])
                    counts["drafted"] += 1
                    if short.isdisjoint(kinds_of(puzzle)) or not seen.isdisjoint(positions(puzzle)):
                        continue
                    seen.update(positions(puzzle))
                    counts["judged"] += 1
                    if solution := await proven(judge, puzzle.board(), line):
                        (puzzle,) = rated([unrated_puzzle(fen, [move.uci() for move in solution.moves])])
                        moves, gap, kinds = (
                            " ".join(puzzle.moves),
                            round(solution.narrowest_gap),
                            kinds_of(puzzle),
                        )
                        append_find(options.finds, Find(fen, moves, gap, _SOURCE, " ".join(kinds), number))
                        counts.update(kinds)
            if number % 100 == 0:
                print(f"{number} games, {time.process_time():.0f} s of drafting: {dict(counts)}", flush=True)


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool puzzles.play_on", description=__doc__)
    add_data_argument(parser, "--games", "amateur_games.tsv.xz")
    parser.add_argument("--finds", type=Path, default=WORK / "puzzle-finds.jsonl", help="where finds go")
    parser.add_argument("--kinds", nargs="+", choices=list(WANTED), default=list(WANTED), help="only these")
    options = parser.parse_args(arguments)
    options.finds.parent.mkdir(parents=True, exist_ok=True)
    asyncio.run(_mine(options))
