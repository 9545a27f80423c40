"""Which moves are skipped, and which are searched less deeply. Margins are in centipawns."""

import math
from typing import Final

from app.engine.bits import PAWN, Short, distance, relative_rank
from app.engine.exchange import wins_at_least
from app.engine.moves import target_of
from app.engine.node import Node
from app.engine.position import Position
from app.engine.scores import MATE_BOUND

_PLY: Final = 1024  # reductions are summed in fractions of a ply
_REDUCTIONS: Final[list[Short]] = [
    round(_PLY * (0.6 + math.log(max(1, depth)) * math.log(max(1, count)) / 2.7))
    for depth in range(64)
    for count in range(64)
]
_HISTORY_PER_FRACTION: Final = 10

_SHALLOW: Final = 8
_FUTILITY_BASE: Final = 90
_FUTILITY_PER_PLY: Final = 80
_BAD_HISTORY_PER_PLY: Final = -4000
_CAPTURE_LOSS_PER_PLY: Final = -95
_QUIET_LOSS_PER_PLY_SQUARED: Final = -22


def _base_reduction(node: Node) -> int:
    return _REDUCTIONS[min(node.depth, 63) * 64 + min(node.move_count, 63)]


def is_cornered(node: Node) -> bool:
    """Whether keeping what it has might do for the side to move, and every move so far loses some of it."""
    return (
        node.best_score < node.evaluation - _FUTILITY_BASE and node.alpha < node.evaluation + _FUTILITY_BASE
    )


def is_hopeless(position: Position, node: Node, move: int, merit: int) -> bool:
    """Whether a move may go unsearched; `merit` is its history. May end the node's quiet moves too."""
    if node.best_score <= -MATE_BOUND or node.depth > _SHALLOW or not position.officers(position.turn):
        return False
    if position.has_bare_king():
        return False  # a mating net is made of quiet moves
    if not position.is_quiet(move) or position.gives_direct_check(move):
        return not wins_at_least(position, move, _CAPTURE_LOSS_PER_PLY * node.depth)
    depth = max(0, node.depth - _base_reduction(node) // _PLY)
    if not position.checkers:
        if node.move_count * (1 if node.improving else 2) > 4 + node.depth * node.depth:
            node.picker.skip_quiet = True
            return True
        if node.evaluation + _FUTILITY_BASE + _FUTILITY_PER_PLY * depth <= node.alpha:
            return True
    if merit < _BAD_HISTORY_PER_PLY * node.depth:
        return True
    return not wins_at_least(position, move, _QUIET_LOSS_PER_PLY_SQUARED * depth * depth)


def _is_menacing(position: Position, move: int) -> bool:
    """Whether a move just made checks, lands near the king, or brings a pawn near promotion."""
    target = target_of(move)
    if position.squares[target] >> 1 == PAWN and relative_rank(position.turn ^ 1, target) >= 5:
        return True
    return position.checkers != 0 or distance(target, position.king(position.turn)) <= 2


def reduction(position: Position, node: Node, quiet: bool, merit: int) -> int:
    """By how many plies the first search of a late move, just made, is cut short."""
    if node.depth < 3 or node.move_count <= 1 + node.is_principal:
        return 0
    if not quiet and not node.picker.gave_losing_capture():
        return 0
    fractions = _base_reduction(node) - merit // _HISTORY_PER_FRACTION
    if node.expects_cutoff:
        fractions += _PLY // 2
    if not node.improving:
        fractions += _PLY // 4
    if node.is_principal:
        fractions -= _PLY
    if not quiet or _is_menacing(position, node.move):
        fractions -= _PLY
    return max(0, min(fractions // _PLY, node.move_depth - 1))
