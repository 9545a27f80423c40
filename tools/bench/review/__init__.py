"""`bench review`: agreement with Lichess, its reasons and their truth, and its speed in the page."""

import argparse
import asyncio
import contextlib
from pathlib import Path

from tools.bench.review import agreement, reasons, sample, speed
from tools.bench.review.games import reviewed_games
from tools.bench.review.judge import Judge
from tools.engines import stockfish
from tools.paths import add_data_argument

PARTS = ("agreement", "reasons", "disguise", "explanations", "speed")
# These games are frozen: tune on none of them. Tuning and blind readings have used other remainders of 60.
_SKIP, _STEP = 45, 60


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench review", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all but the sample of explanations")
    add_data_argument(parser, "--pgn", "evaluated_games.pgn.xz")
    parser.add_argument("--games", type=int, default=50, help="how many games; each takes about 10 s")
    parser.add_argument("--skip", type=int, default=_SKIP, help="games to pass over first")
    parser.add_argument("--step", type=int, default=_STEP, help="take one game in so many")
    parser.add_argument("--sound", type=int, default=300, help="sound moves to run the explainer on")
    parser.add_argument("--keep", type=Path, help="a folder for the reviews, so that a run can be resumed")
    options = parser.parse_args(arguments)
    if options.part != "speed":
        asyncio.run(_measure(options))
    if options.part in (None, "speed"):
        speed.report(options.pgn)


async def _measure(options: argparse.Namespace) -> None:
    with stockfish() as engine:
        games = [game async for game in reviewed_games(options, engine)]
        if not games:
            raise SystemExit(f"{options.pgn} has no games after the first {options.skip}. Try --skip 0.")
        if options.part in (None, "agreement"):
            agreement.report(games)
        if options.part in (None, "reasons"):
            with contextlib.closing(await asyncio.to_thread(Judge, options.keep)) as judge:
                await reasons.report_judgement(games, judge)
        if options.part in (None, "disguise"):
            await reasons.report_disguise(games, engine, options.sound)
        if options.part == "explanations":
            sample.report(games)
