"""What a move gives up in an ending, where one square may decide the result."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board

from app.core.positions import Moves, after
from app.motifs.endings import (
    can_catch,
    has_opposition,
    is_cut_off,
    is_pawn_ending,
    key_squares,
    passed_pawns,
)
from app.review.claims import Change, Feature


def pawn_square(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """After the move the king cannot catch a passed pawn, and after the better one it can."""
    position, instead = after(board, played[:1]), after(board, better[:1])
    for pawn in passed_pawns(position, position.turn) if is_pawn_ending(position) else ():
        was_held = instead.color_at(pawn) != position.turn or can_catch(instead, pawn)
        if was_held and not can_catch(position, pawn):
            yield Change(Feature.PAWN_SQUARE, pawn)


def race(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """Both sides have a passed pawn. The opponent's promotes first, and in the better line it does not."""

    def first_promotion(line: Moves) -> int | None:
        return next((index for index, move in enumerate(line) if move.promotion), None)

    index, other = first_promotion(played), first_promotion(better)
    is_race = all(passed_pawns(after(board, played[:1]), color) for color in chess.COLORS)
    if is_race and index is not None and index % 2 and (other is None or not other % 2):
        yield Change(Feature.RACE, played[index].to_square, index + 1)


def key_square(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """With one pawn left, its king reaches a key square in one line and not in the other."""
    if not is_pawn_ending(board) or board.pawns.bit_count() != 1:
        return
    color = bool(board.occupied_co[chess.WHITE] & board.pawns)

    def reached(line: Moves) -> chess.Square | None:
        for plies in range(1, min(len(line), 4) + 1):
            position = after(board, line[:plies])
            king = position.kings & position.occupied_co[color]
            if position.pawns and king & key_squares(chess.lsb(position.pawns), color):
                return chess.lsb(king)
        return None

    wins, fails = (better, played) if color == board.turn else (played, better)
    if (square := reached(wins)) is not None and reached(fails) is None:
        yield Change(Feature.KEY_SQUARE, square)


def opposition(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The reply takes the opposition, or the better move would have."""

    def takes_it(line: Moves, plies: int) -> bool:
        position = after(board, line[:plies])
        is_king_move = len(line) >= plies and position.kings & BB_SQUARES[line[plies - 1].to_square]
        return bool(is_king_move) and has_opposition(position, not position.turn)

    if not is_pawn_ending(board) or takes_it(played, 1):
        return
    if takes_it(played, 2) and not takes_it(better, 2):
        yield Change(Feature.OPPOSITION, played[1].to_square, 2)
    elif takes_it(better, 1):
        yield Change(Feature.OPPOSITION, better[0].to_square)


def cut_off(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    if board.occupied != board.pawns | board.kings | board.rooks or len(played) < 2:
        return
    now, then, instead = (is_cut_off(after(board, line), board.turn) for line in ((), played[:2], better[:2]))
    if then and not now and not instead and board.rooks & BB_SQUARES[played[1].from_square]:
        yield Change(Feature.CUT_OFF, played[1].to_square, 2)
