"""Count what masters, or amateurs, played in each position, into a table in static/data/."""

import argparse
import lzma
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import chess

from app.openings.table import Continuation, pack_table, position_key
from tools.paths import DATA, add_data_argument

RESULTS = ("1-0", "1/2-1/2", "0-1")
MAX_PLIES = 50
MIN_GAMES = 4
AMATEUR_BYTES = 1_000_000
# A game that is alone in its position is followed this much further, in case it transposes back.
LONE_PLIES = 4


@dataclass(frozen=True)
class Score:
    moves: tuple[str, ...]
    result: str


@dataclass
class _Group:
    """The games that stand in one position after the same number of plies."""

    board: chess.Board
    lone_plies: int
    games: list[int] = field(default_factory=list)


def read_scores(lines: Iterable[str]) -> Iterator[Score]:
    """Read bare game scores, each on one line. A full PGN parser would take an hour over these."""
    spellings: dict[str, str] = {}
    for line in lines:
        if line.startswith("1."):
            *words, result = line.split()
            if result in RESULTS:
                moves = [spellings.setdefault(word, word) for word in words if not word.endswith(".")]
                yield Score(tuple(moves[:MAX_PLIES]), result)


def read_amateur_scores(lines: Iterable[str]) -> Iterator[Score]:
    """Read rows that end with a result and the moves, with tabs between."""
    for line in lines:
        *_, result, moves = line.split("\t")
        if result in RESULTS:
            yield Score(tuple(map(sys.intern, moves.split()[:MAX_PLIES])), result)


def count_positions(
    scores: Sequence[Score], min_games: int, patience: int = LONE_PLIES
) -> dict[bytes, list[Continuation]]:
    """All games advance together, a ply at a time, so that a move is parsed once for all that played it."""
    choices: dict[bytes, dict[int, chess.Move]] = defaultdict(dict)
    start = chess.Board()
    groups = {_identity(start): _Group(start, 0, list(range(len(scores))))}
    for ply in range(MAX_PLIES):
        following: dict[bytes, _Group] = {}
        for identity, group in groups.items():
            seen = choices[identity]
            is_alone = len(group.games) == 1 and (not seen or group.games[0] in seen)
            lone_plies = group.lone_plies + 1 if is_alone else 0
            for move, games in _split(group, scores, ply):
                for game in games:
                    seen.setdefault(game, move)  # a game that repeats the position counts once
                if lone_plies <= patience:
                    board = group.board.copy(stack=False)
                    board.push(move)
                    following.setdefault(_identity(board), _Group(board, lone_plies)).games += games
        groups = following
    return {
        position_key(chess.Board.from_packed(identity)): _tally(seen, scores)
        for identity, seen in choices.items()
        if len(seen) >= min_games
    }


def _identity(board: chess.Board) -> bytes:
    return board.pack(ignore_counters=True)


def _split(group: _Group, scores: Sequence[Score], ply: int) -> Iterator[tuple[chess.Move, list[int]]]:
    by_san: dict[str, list[int]] = defaultdict(list)
    for game in group.games:
        if ply < len(scores[game].moves):
            by_san[scores[game].moves[ply]].append(game)
    for san, games in by_san.items():
        try:
            move = group.board.parse_san(san)
        except ValueError:  # an illegal move ends the record, and so does a null move
            continue
        if move:
            yield move, games


def _tally(choices: dict[int, chess.Move], scores: Sequence[Score]) -> list[Continuation]:
    results: dict[chess.Move, Counter[str]] = defaultdict(Counter)
    for game, move in choices.items():
        results[move][scores[game].result] += 1
    return [
        Continuation(move, counts.total(), *(counts[result] for result in RESULTS))
        for move, counts in results.items()
    ]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool openings.table", description=__doc__)
    is_amateur = "--amateurs" in arguments  # it decides the other options' defaults
    parser.add_argument("--amateurs", action="store_true", help="make the amateurs' table")
    add_data_argument(parser, "--games", "amateur_games.tsv.xz" if is_amateur else "masters.pgn.xz")
    name = "amateur-openings" if is_amateur else "openings"
    parser.add_argument("--min-games", type=int, default=MIN_GAMES, help="keep positions reached this often")
    parser.add_argument("--output", type=Path, default=DATA / f"{name}.bin")
    options = parser.parse_args(arguments)
    with lzma.open(options.games, "rt", encoding="utf-8") as lines:
        scores = list(read_amateur_scores(lines) if options.amateurs else read_scores(lines))
    # Amateurs leave the known paths early and seldom come back, so their lone games are not followed.
    positions = count_positions(scores, least := options.min_games, 0 if options.amateurs else LONE_PLIES)
    while options.amateurs and len(pack_table(positions)) > AMATEUR_BYTES:
        least += 1
        positions = {key: moves for key, moves in positions.items() if sum(m.games for m in moves) >= least}
    size = options.output.write_bytes(pack_table(positions))
    print(f"{len(positions):,} positions of {least} or more of {len(scores):,} games: {size:,} bytes")
