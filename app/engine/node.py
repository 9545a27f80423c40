"""One frame of the search's stack.

A worker sees a `stop` only when Python returns to its event loop, and a recursive search cannot do
that and carry on. So the stack is a chain of nodes, each of which knows its next step. A step returns
the node to run next: its own to go on, `descend` for a call, or `finish` for a return.
"""

from typing import Final

from app.engine.moves import NO_MOVE
from app.engine.picker import MovePicker
from app.engine.scores import MAX_PLY
from app.engine.table import Entry

ENTER: Final = 0
AFTER_CAPTURE: Final = 1
AFTER_NULL_MOVE: Final = 2
AFTER_NULL_CHECK: Final = 3
AFTER_SINGULAR_TEST: Final = 4
AFTER_REDUCED: Final = 5
AFTER_NARROW: Final = 6
AFTER_MOVE: Final = 7
DONE: Final = 8

MAX_TRIED: Final = 48


class Node:
    def __init__(self) -> None:
        self.parent: Node = self
        self.child: Node = self
        self.step: int = DONE
        self.result: int = 0  # the child's score, from the child's side

        self.ply: int = 0
        self.depth: int = 0
        self.alpha: int = 0
        self.beta: int = 0
        self.is_principal: bool = False
        self.expects_cutoff: bool = False
        self.excluded: int = NO_MOVE  # left out, to test whether it is the only good move
        self.may_pass: bool = False

        self.entry: Entry = Entry()
        self.raw_evaluation: int = 0
        self.evaluation: int = 0
        self.improving: bool = False

        self.picker: MovePicker = MovePicker()
        self.move: int = NO_MOVE
        self.move_depth: int = 0
        self.move_count: int = 0
        self.extension: int = 0  # for the table's move
        self.best_move: int = NO_MOVE
        self.best_score: int = 0
        self.tried_count: int = 0
        self.tried: list[int] = [0] * MAX_TRIED
        self.line_length: int = 0
        self.line: list[int] = [0] * (MAX_PLY + 1)

    def descend(self, then: int, depth: int, alpha: int, beta: int, expects_cutoff: bool) -> "Node":
        """Search the position after a move, in this side's window, and go on with the step `then`."""
        child = self.revisit(then, depth, -beta, -alpha)
        child.ply = self.ply + 1
        child.expects_cutoff = expects_cutoff
        child.may_pass = True
        return child

    def revisit(self, then: int, depth: int, alpha: int, beta: int) -> "Node":
        """Search this same position in another way, and go on with the step `then`."""
        self.step = then
        child = self.child
        child.step = ENTER
        child.ply = self.ply
        child.depth = depth
        child.alpha = alpha
        child.beta = beta
        child.is_principal = beta - alpha > 1
        child.expects_cutoff = self.expects_cutoff
        child.excluded = NO_MOVE
        child.may_pass = False
        child.line_length = 0
        return child

    def finish(self, score: int) -> "Node":
        self.parent.result = score
        return self.parent

    def take_score(self, score: int) -> None:
        """Note what the current move is worth."""
        self.best_score = max(self.best_score, score)
        if score <= self.alpha:
            return
        self.alpha = score
        self.best_move = self.move
        if self.is_principal:
            self.line[0] = self.move
            for index in range(self.child.line_length):
                self.line[index + 1] = self.child.line[index]
            self.line_length = self.child.line_length + 1


def chain_of_nodes(length: int) -> Node:
    first = Node()
    last = first
    for _ in range(length):
        last.child = Node()
        last.child.parent = last
        last = last.child
    return first
