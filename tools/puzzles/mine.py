"""Mine puzzles from master games or the ladder's own. A stopped run carries on where it left off."""

import argparse
import asyncio
import contextlib
import random
import shlex
from pathlib import Path

from tools.compile.native import natively
from tools.engines import kibitz_engine, process_engine, stockfish
from tools.paths import WORK, add_data_argument
from tools.puzzles.combinations import CombinationMiner
from tools.puzzles.finds import Find, append_find, read_finds
from tools.puzzles.games import ladder_games, master_games
from tools.puzzles.leads import LEADS
from tools.puzzles.miner import PLAYED, Miner


async def mine(options: argparse.Namespace) -> None:
    done = (find.game for find in read_finds(options.finds) if find.source == options.source)
    number = first = max(options.skip, 1 + max(done, default=-1))
    chance = random.Random(first)
    with contextlib.ExitStack() as engines:
        scout = judge = engines.enter_context(stockfish())
        if options.scout:
            settings = dict(setting.split("=") for setting in options.scout_option)
            scout = engines.enter_context(process_engine("The scout", shlex.split(options.scout), settings))
        miner: Miner | CombinationMiner
        if options.source == "ladder":
            games = ladder_games(engines.enter_context(kibitz_engine(native=True)), chance)
            miner = Miner(scout, judge, [PLAYED, *options.leads], chance)
        elif options.source == "masters":
            games, miner = master_games(options.masters, first), Miner(scout, judge, options.leads, chance)
        else:
            games, miner = master_games(options.masters, first), CombinationMiner(judge, chance)
        async for game in games:
            async for fen, solution, lead in miner.mine(game):
                moves = " ".join(move.uci() for move in solution.moves)
                gap = round(solution.narrowest_gap)
                append_find(options.finds, Find(fen, moves, gap, options.source, lead, number))
            number += 1
            if number % 100 == 0:
                print(f"{number} games: {dict(sorted(miner.counts.items()))}", flush=True)
            if number - first == options.games:
                break


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool puzzles.mine", description=__doc__)
    add_data_argument(parser, "--masters", "masters.pgn.xz")
    parser.add_argument("--source", choices=["masters", "ladder", "combinations"], default="masters")
    parser.add_argument("--finds", type=Path, default=WORK / "puzzle-finds.jsonl", help="where finds go")
    parser.add_argument("--games", type=int, default=20_000, help="how many more games to search")
    parser.add_argument("--skip", type=int, default=0, help="games to pass over, if an earlier run used them")
    parser.add_argument("--leads", nargs="+", choices=list(LEADS), default=list(LEADS))
    parser.add_argument("--scout", help="command of a faster UCI engine for the first guesses")
    parser.add_argument("--scout-option", action="append", default=[], metavar="NAME=VALUE")
    options = parser.parse_args(arguments)
    options.finds.parent.mkdir(parents=True, exist_ok=True)
    asyncio.run(mine(options))
