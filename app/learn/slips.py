"""Why a move spoils an ending."""

from collections.abc import Sequence

import chess

from app.core.material import balance
from app.core.positions import after, continued
from app.motifs.endings import can_catch, has_opposition, is_pawn_ending, key_squares
from app.wording.lessons import Slip

_PLIES_READ = 14


def slip_of(board: chess.Board, move: chess.Move, line: Sequence[chess.Move], *, is_defending: bool) -> Slip:
    """`line` is best play after the move."""
    position = continued(board, [move])
    later = continued(position, line[:1])
    if position.is_stalemate():
        return Slip.STALEMATE
    if later.is_repetition(3):
        return Slip.REPETITION
    if later.is_fifty_moves():
        return Slip.FIFTY_MOVES
    if not line:
        return Slip.NO_MATERIAL
    if later.is_checkmate():
        return Slip.MATED
    loss = (balance(board) - balance(after(position, line[:2]))) * (1 if board.turn else -1)
    if position.is_capture(line[0]) and loss > 0:
        return (
            Slip.LOSES_PAWN if position.piece_type_at(line[0].to_square) == chess.PAWN else Slip.LOSES_PIECE
        )
    is_lone_pawn = position.pawns.bit_count() == 1 and position.occupied.bit_count() == 3
    slip = _lone_pawn_slip(board, position, later, is_defending=is_defending) if is_lone_pawn else None
    return slip or _slip_in_line(position, line[:_PLIES_READ], is_defending=is_defending)


def _slip_in_line(position: chess.Board, line: Sequence[chess.Move], *, is_defending: bool) -> Slip:
    end = after(position, line)
    if end.is_stalemate():
        return Slip.STALEMATE_FOLLOWS
    if any(reply.promotion for reply in line[::2]):
        return Slip.PAWN_GETS_THROUGH
    if not is_defending and position.pawns & position.occupied_co[not position.turn] and not end.pawns:
        return Slip.PAWN_FALLS
    if is_pawn_ending(position) and has_opposition(after(position, line[:1]), position.turn):
        return Slip.OPPOSITION
    return Slip.OTHER


def _lone_pawn_slip(
    board: chess.Board, position: chess.Board, later: chess.Board, *, is_defending: bool
) -> Slip | None:
    if not later.pawns:
        return None
    if is_defending:
        if not _is_in_square(position):
            return Slip.OUTSIDE_SQUARE
        if _holds_key_square(later) and not _holds_key_square(position):
            return Slip.KEY_SQUARE
    elif board.pawns.bit_count() == 1 and not _is_in_square(board) and _is_in_square(later):
        return Slip.ENTERS_SQUARE
    elif position.pawns != board.pawns and not _holds_key_square(position):
        return Slip.PAWN_TOO_SOON
    if has_opposition(later, position.turn):
        return Slip.OPPOSITION
    return None if is_defending else Slip.BLOCKADE


def _holds_key_square(board: chess.Board) -> bool:
    pawn = chess.lsb(board.pawns)
    owner = bool(board.color_at(pawn))
    return bool(key_squares(pawn, owner) & board.kings & board.occupied_co[owner])


def _is_in_square(board: chess.Board) -> bool:
    return can_catch(board, chess.lsb(board.pawns))
