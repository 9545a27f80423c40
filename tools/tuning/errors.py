"""Compare each weak level's moves and errors with those of people of its rating, and with --fit, match them.

A level moves in the very positions that those people faced, and one judge grades both: the engine at
full strength. A slip loses 5 to 15 points of winning chance, and a blunder more. --fit scales the level's
blindness by the ratio of the two rates of blunders.
"""

import argparse
import random
import statistics
import time
from dataclasses import dataclass, replace

import chess
from chess.engine import Cp

from app.ai import FULL_STRENGTH, STYLES, Opponent, Style
from app.engine.budget import Budget
from app.engine.notation import to_move
from app.levels import level_by_id
from tools.compile.native import natively
from tools.human.decisions import Decision, read_decisions
from tools.paths import add_data_argument

_JUDGE_DEPTH = 7
_DECIDED = 600
_SLIP, _BLUNDER = 5, 15
_ROUNDS = 3


@dataclass(frozen=True)
class Errors:
    mean_loss: float
    slips: float
    blunders: float

    def __str__(self) -> str:
        return f"mean loss {self.mean_loss:.1f}, slips {self.slips:.1%}, blunders {self.blunders:.1%}"


class _Judge:
    def __init__(self) -> None:
        self._engine = Opponent(time.perf_counter, random.Random(0))
        self._chances: dict[tuple[int, chess.Move | None], float] = {}

    def errors(self, decisions: list[Decision], moves: list[chess.Move]) -> Errors:
        losses = [
            max(0.0, self._chance(decision.board, None) - self._chance(decision.board, move))
            for decision, move in zip(decisions, moves, strict=True)
        ]
        slips = statistics.fmean(_SLIP <= loss < _BLUNDER for loss in losses)
        return Errors(statistics.fmean(losses), slips, statistics.fmean(loss >= _BLUNDER for loss in losses))

    def _chance(self, board: chess.Board, move: chess.Move | None) -> float:
        """The mover's winning chance in per cent, after that move or else the best."""
        if (id(board), move) not in self._chances:
            only = [move] if move else []
            best = self._engine.think(board, FULL_STRENGTH, Budget(_JUDGE_DEPTH), root_moves=only).finish()
            chance = 100 * Cp(best.score).wdl(model="lichess").expectation()
            self._chances[id(board), move] = chance
            self._chances[id(board), to_move(best.move, chess960=False)] = chance
        return self._chances[id(board), move]


def _is_undecided(decision: Decision) -> bool:
    return decision.score is not None and Cp(-_DECIDED) < decision.score.white() < Cp(_DECIDED)


def _moves(style: Style, decisions: list[Decision]) -> list[chess.Move]:
    level = Opponent(time.perf_counter, random.Random(1))
    chosen = (level.think(decision.board, style, Budget()).finish() for decision in decisions)
    return [to_move(candidate.move, chess960=False) for candidate in chosen]


def _adjusted(style: Style, own: Errors, people: Errors) -> Style:
    return replace(
        style, blindness=style.blindness * min(2.0, people.blunders / max(own.blunders, 0.001)) ** 3
    )


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool tuning.errors", description=__doc__)
    parser.add_argument("levels", nargs="*", default=["novice", "easy", "casual", "medium", "club", "hard"])
    parser.add_argument("--moves", type=int, default=1500, help="so many, by the nearest in rating")
    parser.add_argument("--fit", action="store_true", help="print better values for STYLES in app/ai.py")
    add_data_argument(parser, "--games", "lichess_reviewed.pgn")
    options = parser.parse_args(arguments)
    everything, judge = list(filter(_is_undecided, read_decisions(options.games))), _Judge()
    for level in map(level_by_id, options.levels):
        decisions = sorted(everything, key=lambda decision: abs(decision.rating - level.rating))[
            : options.moves
        ]
        people = judge.errors(decisions, [decision.move for decision in decisions])
        rating = statistics.fmean(decision.rating for decision in decisions)
        print(f"{level.name} ({level.rating})\n  people rated {rating:.0f}: {people}")
        style = STYLES[level.id]
        for _ in range(_ROUNDS if options.fit else 1):
            moves = _moves(style, decisions)
            own = judge.errors(decisions, moves)
            same = statistics.fmean(move == each.move for move, each in zip(moves, decisions, strict=True))
            print(f"  blindness {style.blindness:.3g}: {own}; their very move {same:.1%}", flush=True)
            style = _adjusted(style, own, people)
