"""The search at the horizon: captures only, until the position is calm enough to evaluate."""

from typing import Final

from app.engine.evaluation import Evaluator
from app.engine.exchange import immediate_gain
from app.engine.history import History
from app.engine.moves import NO_MOVE, target_of
from app.engine.node import AFTER_CAPTURE, Node
from app.engine.position import Position
from app.engine.scores import MATE, MATE_BOUND, NO_SCORE, is_mate
from app.engine.table import LOWER_BOUND, UPPER_BOUND, Table

_CAPTURE_MARGIN: Final = 200  # what a capture may gain beyond one and a half times its material
_FREE_CAPTURES: Final = 3  # after so many, only recaptures are tried


class Quiescence:
    def __init__(self, position: Position, evaluator: Evaluator, table: Table, history: History) -> None:
        self._position: Position = position
        self._evaluator: Evaluator = evaluator
        self._table: Table = table
        self._history: History = history

    def evaluate(self, node: Node) -> None:
        """Give a node its static evaluation, which a side in check does not have."""
        if self._position.checkers:
            node.raw_evaluation = NO_SCORE
            node.evaluation = NO_SCORE
            return
        node.raw_evaluation = node.entry.evaluation
        if node.raw_evaluation == NO_SCORE:
            node.raw_evaluation = self._evaluator.evaluate(self._position)
        node.evaluation = self._history.corrected(self._position, node.raw_evaluation)

    def enter(self, node: Node) -> Node:
        position = self._position
        entry = node.entry
        self.evaluate(node)
        node.best_move = NO_MOVE
        node.move_count = 0
        if position.checkers:
            node.best_score = node.ply - MATE
        else:
            # Standing pat: the side to move need not capture.
            node.best_score = node.evaluation
            if entry.proves(node.evaluation) and not is_mate(entry.score):
                node.best_score = entry.score
            if node.best_score >= node.beta:
                return self._conclude(node)
            node.alpha = max(node.alpha, node.best_score)
        usable = position.checkers != 0 or not position.is_quiet(entry.move)
        node.picker.begin(entry.move if usable else NO_MOVE, position.checkers == 0)
        return self._next_capture(node)

    def after_capture(self, node: Node) -> Node:
        self._position.unmake(node.move)
        node.take_score(-node.result)
        if node.alpha >= node.beta:
            return self._conclude(node)
        if node.best_score > -MATE_BOUND:
            node.picker.skip_quiet = True  # one way out of check is enough
        return self._next_capture(node)

    def _next_capture(self, node: Node) -> Node:
        position = self._position
        while True:
            move = node.picker.pick(position, self._history, node.ply)
            escaped = node.best_score > -MATE_BOUND
            if move == NO_MOVE or (escaped and node.picker.gave_losing_capture()):
                return self._conclude(node)
            if position.checkers or self._is_promising(node, move):
                node.move = move
                node.move_count += 1
                self._history.note_move(position, node.ply, move)
                position.make(move)
                return node.descend(AFTER_CAPTURE, 0, node.alpha, node.beta, False)

    def _is_promising(self, node: Node, move: int) -> bool:
        if target_of(move) == self._history.last_target(node.ply):
            return True
        hope = node.evaluation + immediate_gain(self._position, move) * 3 // 2 + _CAPTURE_MARGIN
        if hope <= node.alpha:
            node.best_score = max(node.best_score, hope)
            return False
        return node.move_count < _FREE_CAPTURES

    def _conclude(self, node: Node) -> Node:
        bound = LOWER_BOUND if node.best_score >= node.beta else UPPER_BOUND
        key = self._position.key
        self._table.store(key, node.ply, 0, bound, node.best_score, node.best_move, node.raw_evaluation)
        return node.finish(node.best_score)
