"""Pieces that are attacked and not defended."""

from dataclasses import dataclass

import chess

from app.motifs.evidence import ColorName, color_name, letter, names, squares_of
from app.motifs.safety import is_loose, owner, takers


@dataclass(frozen=True)
class HangingPiece:
    square: str
    piece: str
    attacker_squares: tuple[str, ...]
    color: ColorName
    can_retreat: bool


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
