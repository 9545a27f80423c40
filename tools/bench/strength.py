"""`bench strength`: the engine's match against Stockfish, and the ratings of the ladder.

Finished games are kept under build/matches/ until the engine changes, so a run can be stopped and resumed.
"""

import argparse
import asyncio
import hashlib
import itertools
import shlex
import statistics
from dataclasses import replace
from pathlib import Path

import chess
from chess.engine import Limit

from app.ai import FULL_STRENGTH, STYLES, Style
from app.engine.budget import MAX_DEPTH
from app.levels import LEVELS
from tools.compile.native import natively
from tools.compile.package import source_files
from tools.engines import kibitz_engine, process_engine, stockfish
from tools.matches.game import ADJUDICATION
from tools.matches.match import Standing, play_match
from tools.matches.players import LevelPlayer, UciPlayer
from tools.paths import APP, WORK, add_data_argument

_RIVAL_RATING = 2500
_MOVE_SECONDS = 0.1
_LOWEST_UCI_ELO = 1320
# The UCI_Elo that each level meets. It has none for the levels above and below.
_RIVAL_RATINGS = {
    "easy": 1320,
    "casual": 1320,
    "medium": 1600,
    "club": 1800,
    "hard": 2000,
    "master": 2300,
    "grandmaster": 2600,
    "champion": 2900,
}

# About this many nodes are searched in the top levels' three seconds. Games at that pace take minutes, so
# both sides' nodes are cut in proportion, which overstates the steps.
_FULL_STRENGTH_NODES = 1_200_000
_STOCKFISH_NODES = 1_300_000
_MOST_NODES = 150_000
_STOCKFISH_DIVISOR = 24


def _record(name: str, *inputs: object) -> Path:
    digest = hashlib.sha256(
        repr((source_files(), (APP / "ai.py").read_bytes(), inputs)).encode()
    ).hexdigest()[:12]
    return WORK / "matches" / f"{name}-{digest}.jsonl"


def _is_reliable(style: Style) -> bool:
    """Whether its games may be adjudicated. A level that overlooks much must prove that it can win."""
    return style.blindness < 10


async def _main_match(openings: list[str], games: int) -> None:
    limit = Limit(time=_MOVE_SECONDS)
    with kibitz_engine() as ours, stockfish({"UCI_LimitStrength": True, "UCI_Elo": _RIVAL_RATING}) as rival:
        for engine in (ours, rival):
            await engine.search(chess.Board(), Limit(time=3))  # V8 optimises WebAssembly once it has run
        players = UciPlayer(ours, limit), UciPlayer(rival, limit)
        standing = await play_match(*players, openings, games, _record("match", openings), adjudicate=True)
    print(f"Against Stockfish 19 lite at UCI_Elo {_RIVAL_RATING}: {standing}")
    print(
        f"The shipped build under Node, {_MOVE_SECONDS} s a move each, no book, both colours of each opening."
    )
    print(
        f"The margin is 95%, over pairs of games. Mean load average: {statistics.fmean(standing.loads):.1f}."
    )
    print(ADJUDICATION)


async def _between(upper: Style, lower: Style, name: str, openings: list[str], games: int) -> Standing:
    if upper == FULL_STRENGTH:
        upper = replace(upper, depth=lower.depth, nodes=_FULL_STRENGTH_NODES)
    if upper.deepest == MAX_DEPTH and upper.nodes > _MOST_NODES:
        lower = replace(lower, nodes=lower.nodes * _MOST_NODES // upper.nodes)
        upper = replace(upper, nodes=_MOST_NODES)
    record = _record(name, upper, lower, openings)
    adjudicate = _is_reliable(lower)
    return await play_match(
        LevelPlayer(upper), LevelPlayer(lower), openings, games, record, adjudicate=adjudicate
    )


async def _against_stockfish(name: str, rating: int, openings: list[str], games: int) -> Standing:
    # Weakened Stockfish picks its move at a depth that grows with its rating. This is a little beyond it.
    limit = Limit(depth=3 + (rating - _LOWEST_UCI_ELO) // 170)
    style = STYLES[name]
    record = _record(f"{name}-{rating}", style, openings)
    with stockfish({"UCI_LimitStrength": True, "UCI_Elo": rating}) as rival:
        players = LevelPlayer(style), UciPlayer(rival, limit)
        return await play_match(*players, openings, games, record, adjudicate=_is_reliable(style))


async def _stockfish_against_full_strength(openings: list[str], games: int) -> Standing:
    style = replace(FULL_STRENGTH, depth=1, nodes=_FULL_STRENGTH_NODES // _STOCKFISH_DIVISOR)
    limit = Limit(nodes=_STOCKFISH_NODES // _STOCKFISH_DIVISOR)
    with stockfish() as top:
        players = UciPlayer(top, limit), LevelPlayer(style)
        return await play_match(
            *players, openings, games, _record("top", style, limit, openings), adjudicate=True
        )


async def _ladder(names: list[str], openings: list[str], games: int) -> None:
    for lower, upper in itertools.pairwise(STYLES):
        if upper in names:
            standing = await _between(STYLES[upper], STYLES[lower], upper, openings, games)
            print(f"{upper} against {lower}: {standing}", flush=True)
    if "stockfish" in names:
        print(f"stockfish against max: {await _stockfish_against_full_strength(openings, games)}", flush=True)


async def _ratings(names: list[str], openings: list[str], games: int) -> None:
    for name in names:
        if rating := _RIVAL_RATINGS.get(name):
            standing = await _against_stockfish(name, rating, openings, games)
            print(f"{name} against UCI_Elo {rating}: {standing}: rated {rating + standing.elo()}", flush=True)


async def _against_rival(options: argparse.Namespace, openings: list[str]) -> None:
    """Both are limited by nodes. Give the rival as many as it searches in the time that the level takes."""
    limit = Limit(depth=options.rival_depth) if options.rival_depth else Limit(nodes=options.rival_nodes)
    with process_engine("The rival", shlex.split(options.rival), {"Threads": 1}) as rival:
        for name in (name for name in options.levels if name in STYLES):
            style = STYLES[name]
            if options.nodes:
                style = replace(style, depth=1, nodes=options.nodes)
            players = LevelPlayer(style), UciPlayer(rival, limit)
            record = _record(f"{name}-rival", style, options.rival, limit, openings)
            standing = await play_match(*players, openings, options.games or 24, record, adjudicate=True)
            print(f"{name} against {options.rival}: {standing}", flush=True)


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench strength", description=__doc__)
    parser.add_argument("part", nargs="?", choices=("match", "ladder", "ratings"), help="by default, all")
    parser.add_argument("--games", type=int, help="by default 200 in the match, and 60 for each level")
    names = [level.id for level in LEVELS]
    parser.add_argument("--levels", nargs="+", choices=names, default=names)
    parser.add_argument("--rival", help="the command of a UCI engine, for the levels to play instead")
    parser.add_argument("--rival-nodes", type=int, default=100_000, help="for each of its moves")
    parser.add_argument("--rival-depth", type=int, help="for a rival that cannot count nodes")
    parser.add_argument("--nodes", type=int, help="against the rival, in place of the level's own")
    add_data_argument(parser, "--openings", "epd/openings_8moves.epd")
    options = parser.parse_args(arguments)
    if options.games is not None and options.games < 2:
        parser.error("a match needs at least 2 games")
    openings = list(filter(None, options.openings.read_text(encoding="utf-8").splitlines()))
    if options.rival:
        asyncio.run(_against_rival(options, openings))
        return
    if options.part in (None, "match"):
        asyncio.run(_main_match(openings, options.games or 200))
    if options.part in (None, "ladder"):
        asyncio.run(_ladder(options.levels, openings, options.games or 60))
    if options.part in (None, "ratings"):
        asyncio.run(_ratings(options.levels, openings, options.games or 60))
    if options.part != "match":
        print("Levels are limited by depth and nodes, so they play the same in this native build as shipped.")
