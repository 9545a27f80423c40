"""Pieces that are about to be lost, wherever they go."""

from dataclasses import dataclass

import chess
from chess import BB_SQUARES, Board, Square

from app.core.positions import after
from app.motifs.evidence import ColorName, color_name, letter
from app.motifs.material import worth
from app.motifs.safety import owner, threatened_loss, with_turn


@dataclass(frozen=True)
class TrappedPiece:
    square: str
    piece: str
    color: ColorName


def find_trapped(board: Board) -> list[TrappedPiece]:
    return [
        TrappedPiece(chess.square_name(square), letter(board, square), color_name(owner(board, square)))
        for square in chess.scan_forward(board.occupied & ~board.pawns & ~board.kings)
        if has_no_escape(board, square) and not _can_be_rescued(board, square)
    ]


def has_no_escape(board: Board, square: Square) -> bool:
    """Is the piece about to be lost, with no safe square and no fair trade?

    A piece that only a pin or a check holds in place is not trapped: that is another motif.
    """
    color = owner(board, square)
    if not threatened_loss(board, square) or board.is_pinned(color, square):
        return False
    trial = with_turn(board, color)
    for target in chess.scan_forward(board.attacks_mask(square) & ~board.occupied_co[color] & ~board.kings):
        taken = worth(board, target)
        trial.push(chess.Move(square, target))
        if threatened_loss(trial, target) <= taken:
            return False
        trial.pop()
    return True


def is_cornered(board: Board, square: Square) -> bool:
    """Has an attacked piece, whose side is to move, only squares on which a pawn can trap it?"""
    if board.is_check() or board.is_pinned(board.turn, square) or not threatened_loss(board, square):
        return False
    for flight in board.generate_legal_moves(BB_SQUARES[square]):
        fled, target = after(board, [flight]), flight.to_square
        if threatened_loss(fled, target) > worth(board, target):
            continue
        pushes = fled.generate_legal_moves(fled.pawns, chess.BB_PAWN_ATTACKS[board.turn][target])
        if board.is_capture(flight) or not any(has_no_escape(after(fled, [push]), target) for push in pushes):
            return False
    return True


def _can_be_rescued(board: Board, square: Square) -> bool:
    """Can another man defend the piece, block the attack or take the attacker, and not be lost for it?"""
    trial = with_turn(board, owner(board, square))
    for move in list(
        trial.generate_legal_moves(~BB_SQUARES[square] & chess.BB_ALL, ~board.kings & chess.BB_ALL)
    ):
        if trial.is_castling(move):
            continue
        taken = worth(board, move.to_square)
        trial.push(move)
        if not threatened_loss(trial, square) and threatened_loss(trial, move.to_square) <= taken:
            return True
        trial.pop()
    return False
