"""`bench review`: agreement with Lichess, its reasons and their truth, and its speed in the page."""

import argparse
import asyncio
from pathlib import Path

from tools.bench.review import agreement, claims, reasons, sample, speed
from tools.bench.review.games import reviewed_games
from tools.engines import stockfish
from tools.paths import add_data_argument

PARTS = ("agreement", "reasons", "claims", "explanations", "speed")
# The reasons were tuned with --skip 8, 38 and 66, whose games these never meet. Two were fixed on these.
_SKIP, _STEP = 100, 120


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench review", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all but the sample of explanations")
    add_data_argument(parser, "--pgn", "evaluated_games.pgn.xz")
    parser.add_argument("--games", type=int, default=25, help="how many games; each takes about 10 s")
    parser.add_argument("--skip", type=int, default=_SKIP, help="games to pass over first")
    parser.add_argument("--step", type=int, default=_STEP, help="take one game in so many")
    parser.add_argument("--sound", type=int, default=300, help="sound moves to run the explainer on")
    parser.add_argument("--claims", type=int, help="the most claims to search again; default: all")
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
            await reasons.report(games, engine, options.sound)
        if options.part in (None, "claims"):
            await claims.report(games, engine, options.claims)
        if options.part == "explanations":
            sample.report(games)
