"""The questions that a coach asks of a position, put to the engine.

A question is the moves that lead to another position, passes included. Its answer is kept with the
evaluation that it starts from, so that a move and the next one share what is known between them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import chess
from chess.engine import Cp, Score

from app.core.positions import Moves, after, continued
from app.core.scores import centipawns, final_score
from app.motifs.material import worth
from app.motifs.safety import capture_gain
from app.review.evaluation import QUICK, Evaluation, calibrated, evaluate, filled_out
from app.review.ledger import Pieces, balances, best_capture, lasting_gains, owed_by
from app.uci.interface import Engine, EngineError, Limit

PASS = chess.Move.null()

_DEFENCES = 3
_REASONABLE = 50  # centipawns by which a defence may fall short of the best
_DEFENCE_NODES = 75_000
_NODES = 10_000
_DEFENCE_PLIES = 9
_PLIES = 5


@dataclass(frozen=True)
class Question:
    """It starts before the move under review if `is_before`, and otherwise after it.

    Without moves, it asks for the second best move.
    """

    is_before: bool
    moves: Moves

    @property
    def is_for_defences(self) -> bool:
        return len(self.moves) == 1

    @property
    def plies(self) -> int:
        """How much of the answer's line is read. The rest would fill the save."""
        if self.is_for_defences:
            return _DEFENCE_PLIES
        first, second = self.moves
        return 1 if first and second and first.to_square != second.to_square else _PLIES

    @property
    def nodes(self) -> int:
        return _DEFENCE_NODES if self.is_for_defences else _NODES


def open_questions(
    board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation
) -> Iterator[Question]:
    """What is still to be asked about an error. `before` evaluates `board`, and `reply` the next position."""
    if not (before.line and reply.line):
        return
    position, refutation = after(board, [move]), reply.line[0]
    owed = owed_by(board, move, before.line)
    loses = lasting_gains([-point for point in balances(board, (move, *reply.line), owed)])
    asked = [Question(True, moves) for moves in about_best_move(board, before, owed)]
    asked += [Question(False, moves) for moves in _about(position, reply, has_gain=bool(loses))]
    # Was the refutation there already, and does it work against the better move?
    firsts = (before.line[0],) if board.is_check() else (PASS, before.line[0])
    asked += [
        Question(True, (first, refutation))
        for first in firsts
        if refutation.to_square != move.to_square and after(board, [first]).is_legal(refutation)
    ]
    # A mate, or a piece that is there to be taken, leaves no doubt where the fault lies.
    hangs = best_capture(position, chess.BB_SQUARES[refutation.to_square]) - worth(board, move.to_square) > 1
    if before.runner_up is None and not (hangs or before.score.is_mate() or reply.score.is_mate()):
        asked.insert(0, Question(True, ()))
    if natural := natural_answer(position, reply):
        asked.append(Question(False, (refutation, natural)))
    yield from (each for each in asked if each.moves not in (before if each.is_before else reply).probes)


def about_best_move(board: chess.Board, evaluation: Evaluation, owed: Pieces = ()) -> Iterator[Moves]:
    return _about(board, evaluation, has_gain=bool(lasting_gains(balances(board, evaluation.line, owed))))


def _about(board: chess.Board, evaluation: Evaluation, *, has_gain: bool) -> Iterator[Moves]:
    """Does the first move win against every defence, and what does it threaten?"""
    line = evaluation.line
    if evaluation.score.is_mate() and evaluation.chances > 50:
        return
    if has_gain:
        yield line[:1]
    is_taken_back = len(line) > 1 and line[1].to_square == line[0].to_square
    if not (is_taken_back or board.gives_check(line[0])):
        yield line[0], PASS


def natural_answer(board: chess.Board, evaluation: Evaluation) -> chess.Move | None:
    """A capture of the man that has just moved, which looks right and is not the engine's choice."""
    line = evaluation.line
    square, position = line[0].to_square, after(board, line[:1])
    if len(line) < 2 or line[1].to_square == square:
        return None
    gains = {
        move: capture_gain(position, move.from_square, square)
        for move in position.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
        if position.is_capture(move)
    }
    return max((move for move in gains if gains[move] > 0), key=gains.__getitem__, default=None)


async def ask(engine: Engine, board: chess.Board, evaluation: Evaluation, moves: Moves) -> Evaluation:
    """The evaluation of `board`, with the answer added. Other reasonable defences are its runners-up."""
    if not moves:
        return replace(evaluation, runner_up=await evaluate(engine, board, QUICK, without=evaluation.line[0]))
    position, question = continued(board, moves), Question(True, moves)
    answer = None
    if ending := final_score(position):
        answer = Evaluation(ending.relative, (), QUICK)
    else:
        lines, plies = _DEFENCES if question.is_for_defences else 1, question.plies
        result = await engine.search(position, Limit(nodes=question.nodes), lines=lines)
        scores = [_rounded(calibrated(line.score.relative)) for line in result.lines]
        for score, line in reversed(list(zip(scores, result.lines, strict=True))):
            if centipawns(scores[0]) - centipawns(score) <= _REASONABLE:
                # A stub of a line would seem to be a defence that loses nothing.
                whole = await filled_out(engine, position, line.moves) if lines > 1 else line.moves
                answer = Evaluation(score, _eventful(position, whole[:plies]), QUICK, answer)
    if answer is None:
        raise EngineError(f"{engine.name} gave no evaluation of {position.fen()}")
    return replace(evaluation, probes={**evaluation.probes, moves: answer})


def _rounded(score: Score) -> Score:
    """So short a search is no more exact than this, and the last digit would fill the save."""
    return score if score.is_mate() else Cp(round(score.score() or 0, -1))


def _eventful(board: chess.Board, line: Moves) -> Moves:
    """Without the quiet moves at its end, but for one that shows it is over. They would fill the save."""
    position, length = board.copy(stack=False), 1
    for plies, move in enumerate(line, 1):
        if position.is_capture(move) or move.promotion or position.gives_check(move):
            length = plies + 1
        position.push(move)
    return line[:length]
