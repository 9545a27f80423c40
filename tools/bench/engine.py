"""`bench engine`: the speed, depth and tactics of the engine as shipped, in Pyodide under Node."""

import argparse
import asyncio
import statistics
import time
from pathlib import Path

import chess
from chess.engine import Limit

from app.ai import DEFAULT_TABLE_MEGABYTES, MAX_TABLE_MEGABYTES
from app.uci.client import UciEngine
from app.uci.interface import SearchResult
from tools.compile.pyodide import pyodide_command
from tools.engines import kibitz_engine, process_engine
from tools.paths import add_data_argument

_PARTS = ("speed", "cancel", "depth", "wac")
_SPEED_POSITIONS = 8

Problem = tuple[chess.Board, str, list[chess.Move]]


def _read_problems(path: Path) -> list[Problem]:
    problems = []
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        board, operations = chess.Board.from_epd(line)
        best = operations.get("bm")
        problems.append((board, str(operations.get("id")), best if isinstance(best, list) else []))
    return problems


async def _warm_up(engine: UciEngine) -> None:
    """V8 optimises WebAssembly once it has run a little."""
    await engine.search(chess.Board(), Limit(time=1))


async def _search_each(engine: UciEngine, problems: list[Problem], seconds: float) -> list[SearchResult]:
    await _warm_up(engine)
    results = []
    for board, _, _ in problems:
        await engine.new_game()
        results.append(await engine.search(board, Limit(time=seconds)))
    return results


async def _speed(problems: list[Problem]) -> None:
    speeds = []
    for compiled in (True, False):
        with process_engine("Kibitz", pyodide_command(compiled=compiled)) as engine:
            results = await _search_each(engine, problems[-_SPEED_POSITIONS:], 1)
        speeds.append(sum(result.nodes for result in results) / sum(result.seconds for result in results))
    fast, slow = speeds
    print(f"Speed: {fast:,.0f} nodes/s compiled, {slow:,.0f} interpreted: {fast / slow:.0f} times")
    print(f"  1 s on each of the last {_SPEED_POSITIONS} Bratko-Kopec positions. A node is a move made.")
    print(f"  The table takes {DEFAULT_TABLE_MEGABYTES} MB, and can be set to at most {MAX_TABLE_MEGABYTES}.")


async def _cancel(problems: list[Problem]) -> None:
    waits = []
    with kibitz_engine() as engine:
        await _warm_up(engine)
        for board, _, _ in problems:
            search = asyncio.create_task(engine.search(board, Limit()))
            await asyncio.sleep(0.3)
            started = time.perf_counter()
            search.cancel()
            await engine.new_game()  # waits for the cancelled search's `bestmove`
            waits.append(1000 * (time.perf_counter() - started))
    print(f"Cancel: median {statistics.median(waits):.0f} ms, at most {max(waits):.0f} ms")
    print(f"  From `stop` to `bestmove`, 0.3 s into each of {len(problems)} endless searches.")


async def _depth(problems: list[Problem]) -> None:
    with kibitz_engine() as engine:
        results = await _search_each(engine, problems, 2)
    depths = sorted(result.lines[0].depth for result in results)
    print(f"Depth: median {statistics.median(depths):g}, from {depths[0]} to {depths[-1]}")
    print(f"  2 s on each of {len(problems)} Bratko-Kopec positions, from an empty table: the line's depth.")


async def _win_at_chess(problems: list[Problem]) -> None:
    with kibitz_engine() as engine:
        results = await _search_each(engine, problems, 1)
    missed = [
        name for (_, name, best), result in zip(problems, results, strict=True) if result.move not in best
    ]
    print(
        f"Win At Chess: {len(problems) - len(missed)} of {len(problems)}. "
        f"Missed: {' '.join(missed) or 'none'}"
    )
    print("  The move played after 1 s, from an empty table. A proved mate is played early.")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench engine", description=__doc__)
    parser.add_argument("part", nargs="?", choices=_PARTS, help="by default, all of them")
    parser.add_argument("--first", type=int, default=1, help="the first Win At Chess position to try")
    parser.add_argument("--last", type=int, default=300, help="and the last")
    add_data_argument(parser, "--positions", "epd/bratko-kopec.epd")
    add_data_argument(parser, "--tactics", "epd/wac.epd")
    options = parser.parse_args(arguments)
    if options.part in (None, "speed"):
        asyncio.run(_speed(_read_problems(options.positions)))
    if options.part in (None, "cancel"):
        asyncio.run(_cancel(_read_problems(options.positions)))
    if options.part in (None, "depth"):
        asyncio.run(_depth(_read_problems(options.positions)))
    if options.part in (None, "wac"):
        asyncio.run(_win_at_chess(_read_problems(options.tactics)[options.first - 1 : options.last]))
