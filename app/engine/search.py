"""Principal variation search below one root move. It can pause after any node, at no cost.

`thinking` chooses the root moves, depths and windows. Scores fail soft: one outside the window is a bound.
"""

from typing import Final

from app.engine.bits import Count, several
from app.engine.evaluation import Evaluator
from app.engine.history import History
from app.engine.moves import NO_MOVE
from app.engine.node import (
    AFTER_CAPTURE,
    AFTER_MOVE,
    AFTER_NARROW,
    AFTER_NULL_CHECK,
    AFTER_NULL_MOVE,
    AFTER_REDUCED,
    AFTER_SINGULAR_TEST,
    DONE,
    ENTER,
    MAX_TRIED,
    Node,
    chain_of_nodes,
)
from app.engine.position import Position
from app.engine.quiescence import Quiescence
from app.engine.scores import DRAW, INFINITE, MATE, MAX_PLY, NO_SCORE, is_mate
from app.engine.selectivity import is_cornered, is_hopeless, reduction
from app.engine.table import EXACT, LOWER_BOUND, UPPER_BOUND, Table

_SAFE_LEAD_DEPTH: Final = 4
_SAFE_LEAD_PER_PLY: Final = 90
_NULL_CHECK_DEPTH: Final = 12
_SINGULAR_DEPTH: Final = 7


class Search:
    def __init__(self, megabytes: int) -> None:
        self.position: Position = Position()
        self._evaluator: Evaluator = Evaluator()
        self._table: Table = Table(megabytes)
        self._history: History = History()
        self._quiescence: Quiescence = Quiescence(self.position, self._evaluator, self._table, self._history)
        self._evaluations: list[int] = [0] * (MAX_PLY + 1)  # by ply
        self._root: Node = chain_of_nodes(2 * MAX_PLY + 2)  # a ply takes two nodes when it is revisited
        self._current: Node = self._root
        self._careful: bool = False

    def take_care(self) -> None:
        """From now on, seek a way out before giving up a threatened man. Shallow scores get far truer."""
        self._careful = True

    def prepare(self) -> None:
        """Call after setting up `position`."""
        self.position.nodes = 0
        self._table.age()
        self._evaluations[0] = NO_SCORE if self.position.checkers else self._evaluator.evaluate(self.position)

    def start(self, move: int, depth: int, alpha: int, beta: int) -> None:
        """Begin to search a root move, which counts as the first ply of `depth`."""
        self._root.move = move
        self._root.move_depth = depth
        self._history.note_move(self.position, 0, move)
        self.position.make(move)
        self._current = self._root.descend(DONE, depth - 1, alpha, beta, beta - alpha == 1)

    def run(self, node_limit: Count) -> bool:
        """Go on until `position.nodes` reaches the limit. True, once, when the move's search is complete."""
        node = self._current
        while node.step != DONE and self.position.nodes < node_limit:
            node = self._step(node)
        self._current = node
        if node.step == DONE:
            self.position.unmake(node.move)
        return node.step == DONE

    def score(self) -> int:
        return -self._root.result

    def line(self) -> list[int]:
        """The root move and the best play after it. Whole only for a score inside the window."""
        reply = self._root.child
        return [self._root.move] + [reply.line[index] for index in range(reply.line_length)]

    def _step(self, node: Node) -> Node:
        if node.step == ENTER:
            return self._enter(node)
        if node.step == AFTER_CAPTURE:
            return self._quiescence.after_capture(node)
        if node.step == AFTER_MOVE or node.step == AFTER_NARROW or node.step == AFTER_REDUCED:
            return self._after_move(node)
        if node.step == AFTER_NULL_MOVE:
            return self._after_null_move(node)
        if node.step == AFTER_SINGULAR_TEST:
            return self._after_singular_test(node)
        return self._after_null_check(node)

    def _enter(self, node: Node) -> Node:
        """Step 1: answer from the rules or from the table, where they can."""
        position = self.position
        if position.is_repetition(node.ply) or position.lacks_mating_material():
            return node.finish(DRAW)
        if position.halfmove_clock >= 100 and (not position.checkers or node.picker.has_legal_move(position)):
            return node.finish(DRAW)
        if not several(position.by_color[position.turn]) and not node.picker.has_legal_move(position):
            return node.finish(node.ply - MATE if position.checkers else DRAW)  # no pruning may hide these
        if node.ply >= MAX_PLY:
            return node.finish(self._evaluator.evaluate(position))
        # No mate from here can beat a shorter one that is already known.
        if node.alpha >= MATE - node.ply - 1:
            return node.finish(MATE - node.ply - 1)
        if node.beta <= node.ply - MATE:
            return node.finish(node.ply - MATE)

        entry = node.entry
        self._table.probe(position.key, node.ply, entry)
        trusted = not node.is_principal and node.excluded == NO_MOVE and position.halfmove_clock < 90
        if trusted and entry.depth >= node.depth and entry.proves(node.beta):
            return node.finish(entry.score)
        if node.depth <= 0:
            return self._quiescence.enter(node)

        self._quiescence.evaluate(node)
        self._evaluations[node.ply] = node.evaluation
        earlier = self._evaluations[node.ply - 2] if node.ply >= 2 else NO_SCORE
        node.improving = node.evaluation > earlier
        self._history.killers[node.ply + 1] = NO_MOVE
        if node.is_principal or position.checkers or not node.may_pass or is_mate(node.beta):
            return self._begin_moves(node)
        return self._try_shortcuts(node)

    def _try_shortcuts(self, node: Node) -> Node:
        """Step 2: a position far above the window, or good enough to pass in, needs no full search."""
        position = self.position
        estimate = node.evaluation
        if node.entry.proves(estimate) and not is_mate(node.entry.score):
            estimate = node.entry.score
        if (
            node.depth <= _SAFE_LEAD_DEPTH
            and estimate - _SAFE_LEAD_PER_PLY * (node.depth - node.improving) - 15 >= node.beta
        ):
            return node.finish((estimate + node.beta) // 2)
        # With pawns alone, zugzwang is common and a pass proves nothing.
        if node.depth < 3 or estimate < node.beta or not position.officers(position.turn):
            return self._begin_moves(node)
        # At least one full ply, as a search of captures alone would miss a threat of mate.
        node.move_depth = max(1, node.depth - 4 - node.depth // 5)
        self._history.note_move(position, node.ply, NO_MOVE)
        position.make_null()
        child = node.descend(AFTER_NULL_MOVE, node.move_depth, node.alpha, node.beta, not node.expects_cutoff)
        child.may_pass = False
        return child

    def _after_null_move(self, node: Node) -> Node:
        position = self.position
        position.unmake_null()
        score = -node.result
        if score < node.beta:
            return self._begin_moves(node)
        # Against zugzwang: deep down, or with one piece left, a real move must do as well as the pass.
        if node.depth >= _NULL_CHECK_DEPTH or not several(position.officers(position.turn)):
            return node.revisit(AFTER_NULL_CHECK, node.move_depth, node.alpha, node.beta)
        return node.finish(node.beta if is_mate(score) else score)

    def _after_null_check(self, node: Node) -> Node:
        return node.finish(node.result) if node.result >= node.beta else self._begin_moves(node)

    def _begin_moves(self, node: Node) -> Node:
        """Step 3: if the table's move may be the only good one, test that by searching without it."""
        entry = node.entry
        if entry.move == NO_MOVE and node.depth >= 4 and (node.is_principal or node.expects_cutoff):
            node.depth -= 1  # badly ordered now, and cheaper to redo with a move from the table
        node.best_score = -INFINITE
        node.best_move = NO_MOVE
        node.move_count = 0
        node.tried_count = 0
        node.extension = 0
        node.picker.begin(entry.move, False)
        is_first_visit = node.parent.ply != node.ply
        if (
            node.depth >= _SINGULAR_DEPTH
            and is_first_visit
            and entry.move != NO_MOVE
            and entry.bound & LOWER_BOUND
            and entry.depth >= node.depth - 3
            and not is_mate(entry.score)
            and self._may_extend(node)
        ):
            bar = entry.score - 2 * node.depth
            child = node.revisit(AFTER_SINGULAR_TEST, (node.depth - 1) // 2, bar - 1, bar)
            child.excluded = entry.move
            return child
        return self._next_move(node)

    def _after_singular_test(self, node: Node) -> Node:
        bar = node.child.beta
        if node.result < bar:
            node.extension = 1
        elif bar >= node.beta and not node.is_principal:
            return node.finish(bar)  # two moves refute this position
        elif node.entry.score >= node.beta:
            node.extension = -1
        return self._next_move(node)

    def _may_extend(self, node: Node) -> bool:
        return node.ply < 2 * self._root.move_depth

    def _next_move(self, node: Node) -> Node:
        """Step 4: search the first move fully, and try to refute each later one cheaply."""
        position = self.position
        history = self._history
        while True:
            move = node.picker.pick(position, history, node.ply)
            if move == NO_MOVE:
                return self._conclude(node)
            if move == node.excluded:
                continue
            node.move_count += 1
            quiet = position.is_quiet(move)
            merit = history.quiet_score(position, node.ply, move) if quiet else 0
            if (self._careful and is_cornered(node)) or not is_hopeless(position, node, move, merit):
                break
            if self._careful and not position.checkers:
                # The move that is skipped may have saved what the others lost.
                node.best_score = max(node.best_score, min(node.alpha, node.evaluation))

        node.move = move
        history.note_move(position, node.ply, move)
        position.make(move)
        gives_check = position.checkers != 0
        extension = node.extension if move == node.entry.move else 0
        if gives_check and self._may_extend(node) and not node.picker.gave_losing_capture():
            extension = 1
        node.move_depth = node.depth - 1 + extension
        if node.move_count == 1:
            expects_cutoff = not node.is_principal and not node.expects_cutoff
            return node.descend(AFTER_MOVE, node.move_depth, node.alpha, node.beta, expects_cutoff)
        plies = reduction(position, node, quiet, merit)
        if plies > 0:
            return node.descend(AFTER_REDUCED, node.move_depth - plies, node.alpha, node.alpha + 1, True)
        return self._search_narrowly(node)

    def _search_narrowly(self, node: Node) -> Node:
        return node.descend(
            AFTER_NARROW, node.move_depth, node.alpha, node.alpha + 1, not node.expects_cutoff
        )

    def _after_move(self, node: Node) -> Node:
        """Step 5: a move that beats alpha in a cheap search earns a better one."""
        score = -node.result
        if node.step == AFTER_REDUCED and score > node.alpha:
            return self._search_narrowly(node)
        if node.step == AFTER_NARROW and score > node.alpha and node.is_principal:
            return node.descend(AFTER_MOVE, node.move_depth, node.alpha, node.beta, False)
        self.position.unmake(node.move)
        node.take_score(score)
        if score >= node.beta:
            self._learn_from_cutoff(node)
            return self._conclude(node)
        if node.tried_count < MAX_TRIED:
            node.tried[node.tried_count] = node.move
            node.tried_count += 1
        return self._next_move(node)

    def _learn_from_cutoff(self, node: Node) -> None:
        position = self.position
        bonus = min(2000, 220 * node.depth - 100)
        quiet = position.is_quiet(node.move)
        if quiet:
            self._history.killers[node.ply] = node.move
        self._history.reward(position, node.ply, node.move, bonus)
        for index in range(node.tried_count):
            if quiet or not position.is_quiet(node.tried[index]):
                self._history.reward(position, node.ply, node.tried[index], -bonus)

    def _conclude(self, node: Node) -> Node:
        """Step 6: mate or stalemate if nothing could move; otherwise remember the result."""
        position = self.position
        score = node.best_score
        if node.excluded != NO_MOVE:
            return node.finish(node.alpha if score == -INFINITE else score)
        if score == -INFINITE:
            return node.finish(node.ply - MATE if position.checkers else DRAW)
        bound = LOWER_BOUND if score >= node.beta else UPPER_BOUND if node.best_move == NO_MOVE else EXACT
        self._table.store(
            position.key, node.ply, node.depth, bound, score, node.best_move, node.raw_evaluation
        )
        calm = not position.checkers and (node.best_move == NO_MOVE or position.is_quiet(node.best_move))
        informative = bound & (LOWER_BOUND if score > node.evaluation else UPPER_BOUND) != 0
        if calm and informative and not is_mate(score):
            self._history.correct(position, node.depth, score - node.evaluation)
        return node.finish(score)
