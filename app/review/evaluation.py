"""What the engine said about one position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import chess
from chess.engine import Cp, Score

from app.core.positions import Moves, after, continued
from app.core.scores import final_score, win_percent
from app.motifs.endings import exact_winner
from app.uci.interface import Engine, EngineError, Limit, Line

# How hard a position is searched. Saved reviews hold these numbers, from the quick search up.
GLANCE, SKIM, QUICK, CAREFUL, DEEP = range(-2, 3)
NODES = {GLANCE: 500, SKIM: 1_500, QUICK: 10_000, CAREFUL: 50_000, DEEP: 150_000}

LINE_PLIES = 12
_EXACT_MEN, _WON, _FIFTY_MOVES = 3, 1000, 100

# Past a pawn, the small network scores an advantage higher than the full Stockfish does, and it is on
# the full one that win% and its thresholds were made.
_UNSCALED_CENTIPAWNS = 100
_SCALE = 0.8


@dataclass(frozen=True)
class PeoplesChoice:
    """At this `rating`, so many `percent` play the best move, and most play the `obvious` one."""

    rating: int
    percent: int
    obvious: chess.Move


@dataclass(frozen=True)
class Evaluation:
    """`score` is for the side to move. `line` is empty in a finished position.

    `runner_up` is the best that any other move does, where that was searched. `futures` are games that the
    engine has played on from here, and `probes` evaluate other positions, by the moves that lead to them.
    A score that `is_given` came with the game, and has no line until one is needed.
    """

    score: Score
    line: Moves
    effort: int
    runner_up: "Evaluation | None" = None
    probes: "Mapping[Moves, Evaluation]" = field(default_factory=dict)
    is_given: bool = False
    peoples_choice: PeoplesChoice | None = None
    futures: tuple[Moves, ...] = ()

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

    def prefers(self, move: chess.Move) -> bool:
        return self.line[:1] == (move,)

    def in_place_of(self, known: "Evaluation | None") -> "Evaluation":
        """With what still holds of an earlier evaluation of the same position."""
        found = self
        if known and known.line and self.prefers(known.line[0]):
            found = replace(
                found, runner_up=known.runner_up, probes=known.probes, peoples_choice=known.peoples_choice
            )
        if known and known.is_given:
            # The grades stand as they were first shown, but a mate is told only with its line.
            has_mate = known.score.is_mate() or self.score.is_mate()
            found = replace(found, score=self.score if has_mate else known.score, is_given=True)
        return found


async def evaluate(
    engine: Engine, board: chess.Board, effort: int, *, without: chess.Move | None = None
) -> Evaluation:
    """Search a position, leaving out one move if asked."""
    if ending := final_score(board):
        return Evaluation(ending.relative, (), DEEP)
    moves = [move for move in board.legal_moves if move != without] if without else []
    if board.occupied.bit_count() <= _EXACT_MEN:
        return await _exactly(engine, board, effort, moves or list(board.legal_moves))
    best = await best_line(engine, board, NODES[effort], moves)
    return Evaluation(calibrated(best.score.relative), _with_a_queen(best.moves[:LINE_PLIES]), effort)


def _with_a_queen(line: Moves) -> Moves:
    """The engine promotes to anything that is taken at once, but a person is told of a queen."""
    if line[1:] and line[0].promotion and line[0].to_square == line[1].to_square:
        return (chess.Move(line[0].from_square, line[0].to_square, chess.QUEEN), *line[1:])
    return line


async def best_line(engine: Engine, board: chess.Board, nodes: int, among: Sequence[chess.Move] = ()) -> Line:
    if not (lines := (await engine.search(board, Limit(nodes=nodes), root_moves=among)).lines):
        raise EngineError(f"{engine.name} gave no evaluation of {board.fen()}")
    return lines[0]


def exact_choice(board: chess.Board, moves: Sequence[chess.Move]) -> tuple[int, list[chess.Move]]:
    """With three men: the best result of these moves, as 1, 0 or -1, and those that keep it most simply."""
    winners = {move: exact_winner(after(board, [move])) for move in moves}
    results = {move: 0 if each is None else 1 if each == board.turn else -1 for move, each in winners.items()}
    keeping = [move for move in moves if results[move] == max(results.values())]
    return results[keeping[0]], list(filter(board.is_capture, keeping)) or keeping


async def _exactly(engine: Engine, board: chess.Board, effort: int, moves: list[chess.Move]) -> Evaluation:
    """The table has the result. The engine only chooses among the moves that keep it, and counts a mate."""
    result, moves = exact_choice(board, moves)
    best = await best_line(engine, board, NODES[effort], moves)
    is_by_rule = (
        best.score.relative == Cp(0) and board.halfmove_clock > 0 and _may_be_drawn(board, best.moves)
    )
    is_counted = best.score.is_mate() and not board.pawns
    score = best.score.relative if is_by_rule or is_counted else Cp(result * _WON)
    return Evaluation(score, best.moves[:LINE_PLIES], effort)


def _may_be_drawn(board: chess.Board, line: Moves) -> bool:
    return continued(board, line[:1]).is_repetition(3) or board.halfmove_clock + len(line) >= _FIFTY_MOVES


def calibrated(score: Score) -> Score:
    centipawns = score.score()
    if centipawns is None:
        return score
    within = max(-_UNSCALED_CENTIPAWNS, min(_UNSCALED_CENTIPAWNS, centipawns))
    return Cp(within + round((centipawns - within) * _SCALE))
