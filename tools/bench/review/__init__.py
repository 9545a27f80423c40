"""`bench review`: the review's agreement with Lichess, the truth of its claims, and its speed in the page."""

import argparse
import asyncio
from pathlib import Path

from tools.bench.review import agreement, claims, speed
from tools.bench.review.games import Reviewed, reviewed_games
from tools.engines import stockfish
from tools.paths import add_data_argument

PARTS = ("agreement", "claims", "explanations", "speed")
# The schedule, the scale of the scores and the wording were tuned on the games before these.
_TUNING_GAMES = 250


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench review", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all but the list of explanations")
    add_data_argument(parser, "--pgn", "lichess_reviewed.pgn")
    parser.add_argument("--games", type=int, default=100, help="how many games; each takes about 10 s")
    parser.add_argument("--skip", type=int, default=_TUNING_GAMES, help="games to pass over first")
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
        if options.part in (None, "claims"):
            await claims.report(games, engine, options.claims)
        if options.part == "explanations":
            _list_explanations(games)


def _list_explanations(games: list[Reviewed]) -> None:
    for game in games:
        for move in game.review.moves():
            if explanation := move.explanation(move.color):
                print(f"Game {game.number}, {move.label}, {move.grade}: {move.board.fen()}")
                print(f"  {explanation.text}")
                print(f"  played {-move.reply.score}: {move.board.variation_san(explanation.played)}")
                print(f"  best {move.before.score}: {move.board.variation_san(move.best_line[:6])}")
