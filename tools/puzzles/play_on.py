"""Mine the mistakes that the model of human play makes when it plays on from amateurs' games. It resumes.

Stockfish's time is dear, so it sees only the drafts of which the set is short.
"""

import argparse
import asyncio
import itertools
import random
import time
from collections.abc import Sequence
from pathlib import Path

import chess

from app.train.puzzle import Puzzle
from app.uci.interface import Engine
from tools.compile.native import natively
from tools.engines import stockfish
from tools.human.examples import read_games
from tools.paths import WORK, add_data_argument
from tools.puzzles.drafts import Draft, Drafter
from tools.puzzles.games import master_games
from tools.puzzles.harvest import Harvest
from tools.puzzles.kinds import FOR_STRONG_PLAYERS, SOUGHT
from tools.puzzles.proof import prove, stands_deeper
from tools.puzzles.publish import rated, unrated_puzzle
from tools.puzzles.starts import starts_in

_RATINGS = range(800, 2201, 100)
_MOST_IN_A_GAME = 2  # more would look alike
_REPORT_SECONDS = 30
_STRONG = 1900


def _puzzle(board: chess.Board, line: Sequence[chess.Move]) -> Puzzle:
    return rated([unrated_puzzle(board.fen(), [move.uci() for move in line])])[0]


class Prospector:
    def __init__(self, judge: Engine, harvest: Harvest) -> None:
        self._judge, self._harvest = judge, harvest
        self._rng = random.Random()
        self._drafter, self._redrafter = Drafter(self._rng), Drafter(self._rng)
        self._number = 0
        self._played = set[int]()
        self._spent = set[chess.Move]()  # a tactic lasts for many turns, and is taken once

    async def search(self, number: int, game: str, aims: set[str]) -> None:
        starts, self._played = starts_in(game, aims, self._rng)
        self._number, self._spent = number, set()
        if aims & FOR_STRONG_PLAYERS.keys():
            aims = aims | {"defensiveMove", "intermezzo"}  # those are the hardest to see
        enough = self._harvest.counts["any"] + _MOST_IN_A_GAME
        for start in itertools.takewhile(lambda _: self._harvest.counts["any"] < enough, starts):
            rating = self._rng.choice(_RATINGS)
            for draft in self._drafter.drafts(start, rating, aims):
                if await self._is_a_near_miss(draft) and len(draft.board.move_stack) >= 2:
                    await self._vary(draft, rating)

    async def _vary(self, draft: Draft, rating: int) -> None:
        for variant in self._redrafter.variants(draft, rating):
            await self._is_a_near_miss(variant, only_scarce=True)
            if draft.line[1] in self._spent:
                break
        self._spent.add(draft.line[1])

    async def _is_a_near_miss(self, draft: Draft, *, only_scarce: bool = False) -> bool:
        """Keeps the draft if it is needed and stands. True if it is of a scarce kind, and just failed."""
        # No position of the game itself may be shipped.
        if draft.board.occupied in self._played or draft.line[1] in self._spent:
            return False
        needs = self._harvest.needs(_puzzle(draft.board, draft.line))
        is_scarce = bool(needs - {"any"})
        if not needs or (only_scarce and not is_scarce):
            return False
        solution, is_close = await prove(self._judge, draft, is_scarce=is_scarce)
        if solution and self._harvest.needs(puzzle := _puzzle(draft.board, solution.moves)):
            if not await stands_deeper(self._judge, puzzle):
                return False
            self._harvest.add(puzzle, solution.narrowest_gap, self._number)
            self._spent.update(solution.moves[1::2])
            return False
        return is_scarce and is_close


async def _games(options: argparse.Namespace) -> list[str]:
    amateurs = read_games(options.games)
    if not options.strong:
        return [game.moves for game in amateurs]
    masters = [" ".join(game) async for game in master_games(options.masters, 0)]
    return [*(game.moves for game in amateurs if min(game.ratings) >= _STRONG), *masters]


async def _mine(options: argparse.Namespace) -> None:
    harvest, games = Harvest(options.finds), await _games(options)
    report_at = time.monotonic()
    with stockfish() as judge:
        prospector = Prospector(judge, harvest)
        while aims := harvest.short_of().intersection(options.kinds):
            # Drawn at random, so that several miners can share one file of finds.
            if (number := random.randrange(len(games))) not in harvest.games:
                await prospector.search(number, games[number], aims)
            if time.monotonic() >= report_at:
                harvest.catch_up()
                print(", ".join(f"{kind} {harvest.counts[kind]}" for kind in SOUGHT), flush=True)
                report_at += _REPORT_SECONDS


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool puzzles.play_on", description=__doc__)
    add_data_argument(parser, "--games", "amateur_games.tsv.xz")
    parser.add_argument("--finds", type=Path, default=WORK / "puzzle-finds.jsonl", help="where finds go")
    parser.add_argument("--kinds", nargs="+", choices=list(SOUGHT), default=list(SOUGHT), help="aim at these")
    add_data_argument(parser, "--masters", "masters.pgn.xz")
    parser.add_argument(
        "--strong", action="store_true", help=f"start from masters and amateurs of {_STRONG} up"
    )
    options = parser.parse_args(arguments)
    options.finds.parent.mkdir(parents=True, exist_ok=True)
    asyncio.run(_mine(options))
