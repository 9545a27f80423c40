"""Trades that a move makes, allows or passes up."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board

from app.core.positions import Moves, after, is_recapture
from app.motifs.material import lead
from app.review.claims import Change, Feature
from app.review.ledger import balances
from app.review.terms import reach

LONGEST_TRADE = 4
_MORE_SQUARES = 2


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


def poor_trade(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """An even trade that the move starts and the better line does without, by what it gives away."""
    trade, color = first_trade(board, played), board.turn
    if len(trade) < 2 or not board.is_capture(trade[0]) or is_recapture(board, trade[0]):
        return
    (move, back), end = trade[:2], after(board, trade)
    square, position = move.to_square, after(board, trade[:1])
    if back.to_square != square or lead(end, color) != lead(board, color) or better[0].to_square == square:
        return
    stays, is_pawn = len(trade) == 2, board.pawns & BB_SQUARES[back.from_square]
    file = chess.BB_FILES[chess.square_file(back.from_square)] & end.occupied_co[not color]
    is_piece = not is_pawn and not board.kings & BB_SQUARES[back.from_square]
    if stays and is_piece and reach(end, square) >= reach(position, back.from_square) + _MORE_SQUARES:
        yield Change(Feature.ACTIVATING_TRADE, square, 2)
    elif stays and is_pawn and file & end.rooks and not file & end.pawns:
        yield Change(Feature.OPENED_FILE, back.from_square, 2)
    elif _has_pair(board, color) and _has_pair(end, not color) and not _has_pair(end, color):
        yield Change(Feature.BISHOP_PAIR, square, len(trade))
    elif lead(board, color) < -1 and not board.pawns & BB_SQUARES[move.from_square]:
        yield Change(Feature.TRADE_WHEN_BEHIND, square, len(trade))
    elif move not in better:
        yield Change(Feature.NEEDLESS_TRADE, square, len(trade))


def _has_pair(board: Board, color: chess.Color) -> bool:
    return len(board.pieces(chess.BISHOP, color)) > 1


def first_trade(board: Board, line: Moves) -> Moves:
    """The first move, and the captures that follow it without a break."""
    position = after(board, line[:1])
    for move in line[1:LONGEST_TRADE]:
        if not position.is_capture(move):
            break
        position.push(move)
    return tuple(position.move_stack)
