"""What the explainer asks the engine.

The explainer reads only answers that it has, and raises `Unasked` for one that it lacks. So a saved review
needs no engine. Answers are kept with the position that they start from, so a move that allows a gain and a
next move that misses it read the same ones.
"""

from dataclasses import dataclass, replace

import chess

from app.core.positions import Moves, continued
from app.core.scores import final_score
from app.review.evaluation import NODES, QUICK, SKIM, Evaluation, best_line, evaluate, exact_choice
from app.uci.interface import Engine

PASS = chess.Move.null()

_LEAST_PLIES, _MOST_PLIES = 8, 18
_PROBE_PLIES = 6


@dataclass(frozen=True)
class _Budget:
    """A future begins with `trusted` plies of the main line. Each search of `nodes` then adds `step` more."""

    trusted: int
    nodes: int
    step: int


# The second finds its own defence. The third is asked where those two disagree.
_BUDGETS = (_Budget(3, 12_000, 2), _Budget(1, 4_000, 1), _Budget(1, 12_000, 1))
_SKIMMING = _Budget(2, 1_500, 2)


@dataclass(frozen=True)
class Question:
    """About the position before the move under review, or the one after: its next future, or with `moves`,
    an evaluation of the position that they lead to."""

    is_before: bool
    moves: Moves = ()

    def nodes(self, answered: Evaluation) -> int:
        if self.moves:
            return NODES[QUICK]
        budget = _BUDGETS[len(answered.futures) - 1]
        return budget.nodes * -(-max(0, len(answered.futures[-1]) - budget.trusted) // budget.step)


class Unasked(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True)
class Known:
    """A position with the engine's answers. Asking for one that is not there raises `Unasked`."""

    board: chess.Board
    evaluation: Evaluation
    is_before: bool

    def futures(self, count: int) -> tuple[Moves, ...]:
        if len(self.evaluation.futures) < count:
            raise Unasked(Question(self.is_before))
        return self.evaluation.futures[:count]

    def after(self, *moves: chess.Move) -> Evaluation:
        if moves not in self.evaluation.probes:
            raise Unasked(Question(self.is_before, moves))
        return self.evaluation.probes[moves]


async def ask(
    engine: Engine, board: chess.Board, evaluation: Evaluation, question: Question, *, skimming: bool = False
) -> Evaluation:
    """The evaluation of `board`, with the answer added. In `skimming`, one cheap future stands for all."""
    if skimming and not question.moves:
        future = await _play_on(engine, board, evaluation.line, _SKIMMING)
        return replace(evaluation, futures=(future,) * len(_BUDGETS))
    if not question.moves:
        future = await _play_on(engine, board, evaluation.line, _BUDGETS[len(evaluation.futures)])
        return replace(evaluation, futures=(*evaluation.futures, future))
    answer = await evaluate(engine, continued(board, question.moves), SKIM if skimming else QUICK)
    # What a move threatens is read from the score alone.
    answer = Evaluation(answer.score, answer.line[: _PROBE_PLIES if question.moves[-1] else 0], QUICK)
    return replace(evaluation, probes={**evaluation.probes, question.moves: answer})


async def _play_on(engine: Engine, board: chess.Board, line: Moves, budget: _Budget) -> Moves:
    """The tail of an engine's line is noise, so it is searched afresh as it goes, until all is quiet."""
    position, planned, future, quiet = board.copy(), list(line[: budget.trusted]), list[chess.Move](), 0
    while len(future) < _MOST_PLIES and (len(future) < _LEAST_PLIES or quiet < 2):
        if not planned:
            if final_score(position) or position.is_insufficient_material() or position.is_repetition(3):
                break
            among = (
                exact_choice(position, list(position.legal_moves))[1]
                if position.occupied.bit_count() == 3
                else []
            )
            planned = list((await best_line(engine, position, budget.nodes, among)).moves[: budget.step])
        future.append(move := planned.pop(0))
        quiet = 0 if position.is_capture(move) or position.gives_check(move) or move.promotion else quiet + 1
        position.push(move)
    return tuple(future)
