"""Which men change hands in a line, and in which of them two lines differ."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import chess

from app.core.material import POINTS, captured_piece
from app.core.positions import Moves

Pieces = tuple[chess.PieceType, ...]

_SHOWN_PLIES = 6


class Capture(NamedTuple):
    """`line[ply]` takes the man that began on `origin`. A promotion counts as taking what the pawn gains."""

    ply: int
    taker: chess.Color
    kind: chess.PieceType
    origin: chess.Square
    square: chess.Square
    is_promotion: bool = False

    @property
    def points(self) -> int:
        return POINTS[self.kind] - self.is_promotion

    @property
    def man(self) -> tuple[chess.Square, bool]:
        return self.origin, self.is_promotion


def captures_in(board: chess.Board, line: Sequence[chess.Move]) -> list[Capture]:
    """A queen that is made and taken within the line has cost its owner a pawn."""
    position, found = board.copy(stack=False), list[Capture]()
    origins: dict[chess.Square, chess.Square] = {}
    for ply, move in enumerate(line):
        if victim := captured_piece(position, move):
            square = move.to_square ^ 8 if position.is_en_passant(move) else move.to_square
            origin = origins.pop(square, square)
            made = [each for each in found if each.is_promotion and each.origin == origin]
            found = [each for each in found if each not in made]
            found.append(
                Capture(ply, position.turn, chess.PAWN if made else victim.piece_type, origin, square)
            )
        if move and not position.is_castling(move):
            origins[move.to_square] = origins.pop(move.from_square, move.from_square)
        if move.promotion:
            found.append(
                Capture(ply, position.turn, move.promotion, origins[move.to_square], move.to_square, True)
            )
        position.push(move)
    return found


def net(captures: Iterable[Capture], color: chess.Color) -> int:
    return sum(each.points if each.taker == color else -each.points for each in captures)


def gained(board: chess.Board, line: Sequence[chess.Move]) -> int:
    """By the side to move."""
    return net(captures_in(board, line), board.turn)


def kinds(captures: Iterable[Capture], taker: chess.Color) -> Pieces:
    """Dearest first."""
    return tuple(
        sorted(
            (each.kind for each in captures if each.taker == taker and not each.is_promotion), reverse=True
        )
    )


def without_recaptures(captures: list[Capture]) -> list[Capture]:
    """Without the even trades on one square."""
    return _without_pairs(captures, _is_recapture)


def without_trades(captures: list[Capture]) -> list[Capture]:
    return _without_pairs(without_recaptures(captures))


def without_shared_start(one: list[Capture], other: list[Capture]) -> list[Capture]:
    """A first move that takes what the other line takes too has gained nothing by that."""
    shared, kept = {each.man for each in without_trades(other)}, without_recaptures(one)
    return [each for each in one if each.ply or each.man not in shared or each not in kept]


def difference(one: list[Capture], other: list[Capture]) -> tuple[list[Capture], list[Capture]]:
    """Each without its even trades, and without what happens in both."""
    one, other = without_recaptures(one), without_recaptures(other)
    one, other = _without_shared(one, other, lambda each: each.man)
    one, other = _without_pairs(one), _without_pairs(other)
    return _without_shared(one, other, lambda each: (each.taker, each.points))


def _is_recapture(first: Capture, second: Capture) -> bool:
    return first.square == second.square


def _without_pairs(
    captures: list[Capture], is_pair: Callable[[Capture, Capture], bool] = lambda first, second: True
) -> list[Capture]:
    """The captures that lie closest together are taken for one trade."""
    pairs = [
        (second.ply - first.ply, first, second)
        for place, first in enumerate(captures)
        for second in captures[place + 1 :]
        if first.taker != second.taker and first.points == second.points and is_pair(first, second)
    ]
    left = list(captures)
    for _, first, second in sorted(pairs):
        if first in left and second in left:
            left = [each for each in left if each not in (first, second)]
    return left


def _without_shared(
    one: list[Capture], other: list[Capture], sign: Callable[[Capture], object]
) -> tuple[list[Capture], list[Capture]]:
    """Of several that are alike, the latest go: what happens first is the story."""
    one, other = list(one), list(other)
    for capture in one[::-1]:
        if twin := next((each for each in other[::-1] if sign(each) == sign(capture)), None):
            one.remove(capture)
            other.remove(twin)
    return one, other


def settled(board: chess.Board, line: Sequence[chess.Move], plies: int) -> Moves:
    """The line's first plies, and as many more as it takes not to stop in the middle of an exchange."""
    loud = {each.ply for each in captures_in(board, line)}
    while plies in loud:
        plies += 1
    return tuple(line[:plies])


def shown(board: chess.Board, line: Sequence[chess.Move], least: int = 0) -> Moves:
    return settled(board, line, max(least, _SHOWN_PLIES))


def first_exchange(line: Moves) -> Moves:
    return tuple(itertools.takewhile(lambda move: move.to_square == line[0].to_square, line))
