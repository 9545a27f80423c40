"""The review of one game, whole or in part."""

from collections.abc import Mapping, Sequence

import chess
from chess.engine import Cp, PovScore

from app.game.pace import Haste
from app.openings.table import OpeningTable
from app.review.accuracy import game_accuracy, move_weights
from app.review.evaluation import DEEP, QUICK, Evaluation
from app.review.moves import ReviewedMove
from app.review.phases import Phase, phases_of

# What the engine's line needs of the past is the repetitions; what the grades need is the last move.
_LEAST_HISTORY = 1


class ReviewError(ValueError):
    """This game cannot be reviewed."""


class Review:
    """The moves on a board's stack, and what is known so far about each position.

    Only the engine's answers are kept. Grades and explanations are worked out from them when asked for.
    """

    def __init__(self, board: chess.Board) -> None:
        self.played: Sequence[chess.Move] = tuple(board.move_stack)
        self.positions: Sequence[chess.Board] = _positions(board)
        self.evaluations: list[Evaluation | None] = [None] * len(self.positions)
        self.analyst = ""
        self.book_plies = 0
        self.nodes = 0
        self.is_complete = False
        self.is_probed = False  # earlier releases did not test the reasons as they are tested now
        self.hasty: Mapping[int, Haste] = {}
        self._phases = phases_of(self.positions)
        self._moves: dict[int, ReviewedMove] = {}
        if _ends_in_a_draw(board):
            self.evaluations[-1] = Evaluation(Cp(0), (), DEEP)

    def record(self, ply: int, evaluation: Evaluation) -> None:
        """Set the evaluation of the position after `ply` moves."""
        self.evaluations[ply] = evaluation
        for affected in (ply, ply + 1, ply + 2):
            self._moves.pop(affected, None)

    def take_scores(self, scores: Sequence[PovScore | None]) -> None:
        """Grade at once from the scores that came with the game: one after each move, where there is one."""
        for ply, score in enumerate(scores[: len(self.played)], 1):
            board = self.positions[ply]
            if (
                score
                and self.evaluations[ply] is None
                and score.relative.mate() != 0
                and any(board.legal_moves)
            ):
                self.record(ply, Evaluation(score.pov(board.turn), (), QUICK, is_given=True))

    def carry_over(self, earlier: "Review") -> None:
        """Take what is known from a review of the same game, as it stood some moves or an undo ago."""
        if earlier.positions[0] != self.positions[0]:
            return
        pairs = enumerate(zip(earlier.played, self.played, strict=False))
        shared = next(
            (ply for ply, (old, new) in pairs if old != new), min(len(earlier.played), len(self.played))
        )
        for ply, evaluation in enumerate(earlier.evaluations[: shared + 1]):
            if evaluation and evaluation.line:  # a draw that could have been claimed did not end the game
                self.evaluations[ply] = self.evaluations[ply] or evaluation
        # Grading every move again would hold up the page at each move of a game.
        self._moves = {ply: move for ply, move in earlier._moves.items() if ply < shared}
        self.nodes, self.analyst, self.book_plies = earlier.nodes, earlier.analyst, earlier.book_plies

    def consult(self, book: OpeningTable) -> None:
        """Count the first moves as book for as long as masters have played them."""
        known, self.book_plies = self.book_plies, 0
        for board, move in zip(self.positions, self.played, strict=False):
            if all(entry.move != move for entry in book.continuations(board)):
                break
            self.book_plies += 1
        if self.book_plies != known:
            self._moves.clear()

    def score(self, ply: int) -> PovScore | None:
        evaluation = self.evaluations[ply]
        return PovScore(evaluation.score, self.positions[ply].turn) if evaluation else None

    def white_chances(self, ply: int) -> float | None:
        evaluation = self.evaluations[ply]
        if evaluation is None:
            return None
        return evaluation.chances if self.positions[ply].turn else 100 - evaluation.chances

    def move(self, ply: int) -> ReviewedMove | None:
        """The `ply`th move, counting from 1, once the positions on both sides of it are evaluated."""
        if ply in self._moves or not 0 < ply <= len(self.played):
            return self._moves.get(ply)
        before, reply = self.evaluations[ply - 1 : ply + 1]
        if before is None or reply is None:
            return None
        earlier = self.evaluations[ply - 2] if ply > 1 else None
        self._moves[ply] = ReviewedMove(
            ply,
            self.positions[ply - 1],
            self.played[ply - 1],
            self._phases[ply - 1],
            before,
            reply,
            earlier=-earlier.score if earlier else None,
            in_book=ply <= self.book_plies,
            haste=self.hasty.get(ply),
        )
        return self._moves[ply]

    def moves(self, color: chess.Color | None = None) -> list[ReviewedMove]:
        """The moves that are graded so far."""
        graded = filter(None, map(self.move, range(1, len(self.positions))))
        return [move for move in graded if color in (None, move.color)]

    def mistakes(self, color: chess.Color | None = None) -> list[ReviewedMove]:
        """The mistakes, misses and blunders."""
        return [move for move in self.moves(color) if move.grade.is_serious]

    def accuracy(self, color: chess.Color, phase: Phase | None = None) -> float | None:
        """From 0 to 100. None until every position is evaluated, and where that side made no move."""
        known = [each for ply in range(len(self.positions)) if (each := self.white_chances(ply)) is not None]
        moves = [move for move in self.moves(color) if phase in (None, move.phase)]
        if len(known) < len(self.positions) or not moves:
            return None
        weights = move_weights(known)
        return game_accuracy([move.accuracy for move in moves], [weights[move.ply - 1] for move in moves])


def _positions(board: chess.Board) -> list[chess.Board]:
    if board.uci_variant != "chess":
        raise ReviewError(f"Only standard chess can be reviewed, and this is {board.aliases[0]}.")
    position = board.root()
    if not position.is_valid():
        raise ReviewError("The game starts from an impossible position, which the engine cannot search.")
    positions = [position.copy()]
    for move in board.move_stack:
        if not move:
            raise ReviewError(f"Move {position.fullmove_number} is a pass, which the engine cannot grade.")
        position.push(move)
        positions.append(position.copy(stack=max(_LEAST_HISTORY, position.halfmove_clock)))
    return positions


def _ends_in_a_draw(board: chess.Board) -> bool:
    """An engine plays on from a position that it is given, even one in which the game was drawn."""
    return board.is_repetition(3) or board.is_fifty_moves() or board.is_insufficient_material()
