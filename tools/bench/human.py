"""The model of human play, on games that it was not trained on: its hits, its calibration, and its speed."""

import argparse
import json
import math
import statistics

import chess

from app.human import move_odds
from app.human.model import WEIGHTS
from tools.chromium import chromium
from tools.commands import build
from tools.compile.native import natively
from tools.driver import Driver
from tools.human.decisions import Decision, read_decisions
from tools.paths import add_data_argument

_CLAIMS = (0.1, 0.3, 0.6, 0.9)
_NEAR = 0.025
_BANDS = ((0, 1200), (1200, 1800), (1800, 3500))
_ASKED = (900, 1500, 2100)
_TIMED = 300

# PyScript runs a script that is added to the page in the app's own Python.
_ASK_THE_WORKER = """
import json, time, chess, js
from app.browser import workers
engine, times = workers.kibitz_engine(), []
await engine.move_odds(chess.Board(), 1500)  # the worker starts
for fen, moves, rating in asked:
    board = chess.Board(fen)
    for move in moves:
        board.push_uci(move)
    before = time.perf_counter()
    odds = await engine.move_odds(board, rating)
    times.append(1000 * (time.perf_counter() - before))
    assert len(odds) == board.legal_moves.count()
js.window.oddsTimes = json.dumps(times)
"""

Odds = dict[chess.Move, float]


def report_hits(decisions: list[Decision], odds: list[Odds]) -> None:
    hits = statistics.fmean(next(iter(own)) == each.move for each, own in zip(decisions, odds, strict=True))
    print(f"The first choice was played in {hits:.1%} of {len(decisions):,} positions after move 5.")
    for claim in _CLAIMS:
        played = [
            move == decision.move
            for decision, own in zip(decisions, odds, strict=True)
            for move, share in own.items()
            if abs(share - claim) <= _NEAR
        ]
        print(
            f"  {len(played):,} moves given {claim:.0%} ± {_NEAR:.1%}: {statistics.fmean(played):.1%} played"
        )


def report_ratings(decisions: list[Decision], count: int) -> None:
    """If the rating works, a band's moves are least surprising when the model is asked for that band."""
    print("Bits of surprise at the move played, and the share of retreats, when asked for each rating:")
    for lowest, highest in _BANDS:
        band = [decision for decision in decisions if lowest <= decision.rating < highest]
        band = band[:: max(1, len(band) // count)]
        retreats = statistics.fmean(_is_retreat(each.board, each.move) for each in band)
        mean = statistics.fmean(decision.rating for decision in band)
        print(f"  {len(band):,} moves of players rated about {mean:.0f}, {retreats:.1%} of them retreats")
        for rating in _ASKED:
            bits = expected = 0.0
            for each in band:
                odds = move_odds(each.board, rating)
                expected += sum(share for move, share in odds.items() if _is_retreat(each.board, move))
                bits -= math.log2(odds[each.move])
            print(f"    {rating}: {bits / len(band):.3f}, {expected / len(band):.1%}")


def _is_retreat(board: chess.Board, move: chess.Move) -> bool:
    advance = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
    return advance < 0 if board.turn == chess.WHITE else advance > 0


def report_speed(decisions: list[Decision]) -> None:
    asked = [
        (each.board.root().fen(), [move.uci() for move in each.board.move_stack], each.rating)
        for each in decisions[:: max(1, len(decisions) // _TIMED)]
    ]
    build.main([])
    with chromium() as browser:
        page = Driver.in_new_context(browser).open().page
        page.add_script_tag(content=f"asked = {asked!r}{_ASK_THE_WORKER}", type="py")
        times = json.loads(page.wait_for_function("window.oddsTimes", polling=500).json_value())
        print(
            f"From the page's question to the worker's answer, in Chromium {browser.version}, for "
            f"{len(times)} positions: median {statistics.median(times):.1f} ms, "
            f"95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms."
        )


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench human", description=__doc__)
    parser.add_argument("part", nargs="?", choices=("hits", "ratings", "speed"), help="by default, all")
    add_data_argument(parser, "--games", "lichess_reviewed.pgn")
    parser.add_argument("--per-band", type=int, default=4000, help="moves that are tried at other ratings")
    options = parser.parse_args(arguments)
    decisions = read_decisions(options.games)
    print(f"The weights take {WEIGHTS.stat().st_size:,} bytes.")
    if options.part in (None, "hits"):
        report_hits(decisions, [move_odds(decision.board, decision.rating) for decision in decisions])
    if options.part in (None, "ratings"):
        report_ratings(decisions, options.per_band)
    if options.part in (None, "speed"):
        report_speed(decisions)
