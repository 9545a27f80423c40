"""What the engine said about one position."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import chess
from chess.engine import Cp, Score

from app.core.positions import Moves, continued
from app.core.scores import final_score, win_percent
from app.uci.interface import Engine, EngineError, Limit

# How hard a position is searched. Saved reviews hold these numbers, but never a glance.
GLANCE, QUICK, CAREFUL, DEEP = range(-1, 3)
NODES = {GLANCE: 500, QUICK: 10_000, CAREFUL: 50_000, DEEP: 150_000}

LINE_PLIES = 12
_SHORTEST_LINE = 6

# Past a pawn, the small network scores an advantage higher than the full Stockfish does, and it is on
# the full one that win% and its thresholds were made.
_UNSCALED_CENTIPAWNS = 100
_SCALE = 0.8


@dataclass(frozen=True)
class Instinct:
    """At this `rating`, so many `percent` play the best move, and most play the `obvious` one."""

    rating: int
    percent: int
    obvious: chess.Move


@dataclass(frozen=True)
class Evaluation:
    """`score` is for the side to move. `line` is empty in a finished position.

    `runner_up` is the best that any other move does, where that was searched. `probes` evaluate positions
    further on, by the moves that lead to them. A score that `is_given` came with the game, and has no line
    until one is needed.
    """

    score: Score
    line: Moves
    effort: int
    runner_up: "Evaluation | None" = None
    probes: "Mapping[Moves, Evaluation]" = field(default_factory=dict)
    is_given: bool = False
    instinct: Instinct | None = None

    @property
    def lacks_line(self) -> bool:
        return self.is_given and not self.line

    @cached_property
    def chances(self) -> float:
        return win_percent(self.score)

    @property
    def margin(self) -> float:
        """The points of win% by which the best move is known to beat every other."""
        return self.chances - self.runner_up.chances if self.runner_up else 0

    def ranked(self) -> "list[Evaluation]":
        """This one and its runners-up."""
        return [self, *(self.runner_up.ranked() if self.runner_up else ())]

    def prefers(self, move: chess.Move) -> bool:
        return self.line[:1] == (move,)


async def evaluate(
    engine: Engine, board: chess.Board, effort: int, *, without: chess.Move | None = None
) -> Evaluation:
    """Search a position, leaving out one move if asked."""
    if ending := final_score(board):
        return Evaluation(ending.relative, (), DEEP)
    others = [move for move in board.legal_moves if move != without] if without else []
    result = await engine.search(board, Limit(nodes=NODES[effort]), root_moves=others)
    if not result.lines:
        raise EngineError(f"{engine.name} gave no evaluation of {board.fen()}")
    best = result.lines[0]
    line = await filled_out(engine, board, best.moves) if effort > QUICK and not without else best.moves
    return Evaluation(calibrated(best.score.relative), line[:LINE_PLIES], effort)


async def filled_out(engine: Engine, board: chess.Board, line: Moves) -> Moves:
    """A search that is cut off as it changes its mind gives only a stub of a line, which explains nothing."""
    if len(line) >= _SHORTEST_LINE:
        return line
    return line + (await evaluate(engine, continued(board, line), QUICK)).line


def calibrated(score: Score) -> Score:
    centipawns = score.score()
    if centipawns is None:
        return score
    within = max(-_UNSCALED_CENTIPAWNS, min(_UNSCALED_CENTIPAWNS, centipawns))
    return Cp(within + round((centipawns - within) * _SCALE))
