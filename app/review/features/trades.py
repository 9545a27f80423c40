"""Trades that a move makes, allows or passes up."""

from collections.abc import Iterator

import chess
from chess import Board

from app.core.positions import Moves, after
from app.review.claims import Change, Feature
from app.review.ledger import balances

LONGEST_TRADE = 4


def simplification(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The queens, or the last pieces, come off in an even trade."""

    def pieces(position: Board) -> chess.Bitboard:
        return position.occupied & ~position.pawns & ~position.kings

    instead = after(board, better[: LONGEST_TRADE + 2])
    even = [point.plies for point in balances(board, played[: LONGEST_TRADE + 2]) if point.net == 0]
    for plies in even:
        if 1 < plies <= LONGEST_TRADE + 1 and pieces(instead) and not pieces(after(board, played[:plies])):
            yield Change(Feature.PAWN_ENDING, played[plies - 1].to_square, plies)
    trade = first_trade(board, played)
    if len(trade) in even and instead.queens.bit_count() == 2 and not after(board, trade).queens:
        yield Change(Feature.QUEEN_TRADE, trade[-1].to_square, len(trade))


def first_trade(board: Board, line: Moves) -> Moves:
    """The first move, and the captures that follow it without a break."""
    position = after(board, line[:1])
    for move in line[1:LONGEST_TRADE]:
        if not position.is_capture(move):
            break
        position.push(move)
    return tuple(position.move_stack)
