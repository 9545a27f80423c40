"""Mine puzzles from master games or the ladder's own. A stopped run carries on where it left off."""

import argparse
import asyncio
import contextlib
import random
import shlex
from pathlib import Path

from tools.engines import kibitz_engine, process_engine, stockfish
from tools.paths import WORK, add_data_argument
from tools.puzzles.finds import Find, append_find, read_finds
from tools.puzzles.games import ladder_games, master_games
from tools.puzzles.leads import LEADS
from tools.puzzles.miner import PLAYED, Miner


async def mine(options: argparse.Namespace) -> None:
    done = (find.game for find in read_finds(options.finds) if find.source == options.source)
    number = first = 1 + max(done, default=-1)
    chance = random.Random(first)
    with contextlib.ExitStack() as engines:
        scout = judge = engines.enter_context(stockfish())
        if options.scout:
            settings = dict(setting.split("=") for setting in options.scout_option)
            scout = engines.enter_context(process_engine("The scout", shlex.split(options.scout), settings))
        if options.source == "masters":
            games, leads = master_games(options.masters, first), options.leads
        else:
            ladder = engines.enter_context(kibitz_engine(native=True))
            games, leads = ladder_games(ladder, chance), [PLAYED, *options.leads]
        miner = Miner(scout, judge, leads, chance)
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


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool puzzles.mine", description=__doc__)
    add_data_argument(parser, "--masters", "masters.pgn.xz")
    parser.add_argument("--source", choices=["masters", "ladder"], default="masters")
    parser.add_argument("--finds", type=Path, default=WORK / "puzzle-finds.jsonl", help="where finds go")
    parser.add_argument("--games", type=int, default=20_000, help="how many more games to search")
    parser.add_argument("--leads", nargs="+", choices=list(LEADS), default=list(LEADS))
    parser.add_argument("--scout", help="command of a faster UCI engine for the first guesses")
    parser.add_argument("--scout-option", action="append", default=[], metavar="NAME=VALUE")
    options = parser.parse_args(arguments)
    options.finds.parent.mkdir(parents=True, exist_ok=True)
    asyncio.run(mine(options))
