"""Which moves a weaker player might choose."""

import itertools
import random
from collections.abc import Iterator

import chess

from app.motifs.material import worth
from app.motifs.safety import threatened_loss


def is_plausible(board: chess.Board, move: chess.Move) -> bool:
    """It looks fine to someone who counts captures and no further, or it grabs something."""
    gain = worth(board, move.to_square)
    after = board.copy(stack=False)
    after.push(move)
    if gain:
        return gain >= threatened_loss(after, move.to_square)
    pieces = after.occupied_co[board.turn] & ~after.pawns & ~after.kings
    return not any(threatened_loss(after, square) for square in chess.scan_forward(pieces))


def detours(
    before: chess.Board, move: chess.Move, pawns: int, chance: random.Random, *, wanderings: int
) -> Iterator[chess.Board]:
    """Positions in which the side to move first gives away a man worth `pawns`, and then plays `move`.

    Between weaker players, who is ahead changes often. That makes for puzzles: a tactic that is one way
    of several to stay on top becomes, for a side that is behind, the only way. After the direct ways
    come those that start with a quiet move by each side.
    """
    yield from _giveaways(before, move, pawns, chance)
    for _ in range(wanderings):
        board = before.copy(stack=False)
        if _wander(board, move, chance) and _wander(board, move, chance):
            yield from itertools.islice(_giveaways(board, move, pawns, chance), 2)


def _wander(board: chess.Board, spared: chess.Move, chance: random.Random) -> bool:
    men = board.occupied & ~board.kings & ~chess.BB_SQUARES[spared.from_square]
    moves = list(board.generate_legal_moves(men, ~board.occupied & chess.BB_ALL))
    for move in chance.sample(moves, min(4, len(moves))):
        if is_plausible(board, move):
            board.push(move)
            return True
    return False


def _giveaways(
    before: chess.Board, move: chess.Move, pawns: int, chance: random.Random
) -> Iterator[chess.Board]:
    men = (before.pawns if pawns == 1 else before.knights | before.bishops) & ~chess.BB_SQUARES[
        move.from_square
    ]
    slips = [
        slip
        for slip in before.generate_legal_moves(men, ~before.occupied & chess.BB_ALL)
        if before.is_attacked_by(not before.turn, slip.to_square)
    ]
    chance.shuffle(slips)
    for slip in slips:
        board = before.copy(stack=False)
        board.push(slip)
        if threatened_loss(board, slip.to_square) < pawns:
            continue
        takes = list(board.generate_legal_moves(to_mask=chess.BB_SQUARES[slip.to_square]))
        if not takes:
            continue
        board.push(min(takes, key=lambda take: worth(board, take.from_square)))
        if board.is_legal(move) and not threatened_loss(board, slip.to_square):
            board.push(move)
            yield board.copy(stack=False)
