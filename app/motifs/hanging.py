"""Pieces that can be won where they stand: undefended, or not defended well enough."""

from dataclasses import dataclass

import chess

from app.motifs.evidence import ColorName, color_name, letter, names, squares_of
from app.motifs.safety import cheapest, is_loose, owner, takers, threatened_loss


@dataclass(frozen=True)
class HangingPiece:
    square: str
    piece: str
    attacker_squares: tuple[str, ...]
    color: ColorName
    can_retreat: bool


@dataclass(frozen=True)
class ThreatenedPiece:
    """Defended, and still lost to a cheaper attacker or to greater numbers. `loss` is in pawns."""

    square: str
    piece: str
    attacker_square: str
    loss: int
    color: ColorName


def find_hanging(board: chess.Board) -> list[HangingPiece]:
    hanging = []
    for square in chess.scan_forward(board.occupied & ~board.kings):
        color = owner(board, square)
        attackers = takers(board, not color, square)
        if attackers and is_loose(board, square):
            hanging.append(
                HangingPiece(
                    square=chess.square_name(square),
                    piece=letter(board, square),
                    attacker_squares=names(squares_of(attackers)),
                    color=color_name(color),
                    can_retreat=any(board.generate_legal_moves(chess.BB_SQUARES[square])),
                )
            )
    return hanging


def find_threatened(board: chess.Board) -> list[ThreatenedPiece]:
    threatened = []
    for square in chess.scan_forward(board.occupied & ~board.kings):
        if (loss := threatened_loss(board, square)) and not is_loose(board, square):
            color = owner(board, square)
            name, attacker = names((square, cheapest(board, takers(board, not color, square))))
            threatened.append(ThreatenedPiece(name, letter(board, square), attacker, loss, color_name(color)))
    return threatened
