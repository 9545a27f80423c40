"""Mobility, the centre and open files."""

from dataclasses import dataclass

import chess
from chess import Board, Color

from app.motifs.evidence import names, squares_of


@dataclass(frozen=True)
class SideActivity:
    mobility: int  # squares that knights, bishops, rooks and queens reach, out of the enemy pawns' way
    centre_control: int  # attacks on d4, e4, d5 and e5, plus own men standing there
    half_open_files: tuple[str, ...]  # with enemy pawns only
    rooks_on_open_files: tuple[str, ...]  # open or half-open


@dataclass(frozen=True)
class Activity:
    white: SideActivity
    black: SideActivity
    open_files: tuple[str, ...]


def analyze_activity(board: Board) -> Activity:
    return Activity(_side(board, chess.WHITE), _side(board, chess.BLACK), _files_without(board.pawns))


def _files_without(pawns: chess.Bitboard) -> tuple[str, ...]:
    return tuple(
        name for name, file in zip(chess.FILE_NAMES, chess.BB_FILES, strict=True) if not file & pawns
    )


def _side(board: Board, color: Color) -> SideActivity:
    own = board.occupied_co[color]
    denied = own
    for pawn in chess.scan_forward(board.pawns & ~own):
        denied |= board.attacks_mask(pawn)
    pieces = chess.scan_forward(own & ~board.pawns & ~board.kings)
    centre = sum(board.attackers_mask(color, square).bit_count() for square in squares_of(chess.BB_CENTER))
    clear, fully_open = _files_without(board.pawns & own), _files_without(board.pawns)
    return SideActivity(
        mobility=sum((board.attacks_mask(piece) & ~denied).bit_count() for piece in pieces),
        centre_control=centre + (own & chess.BB_CENTER).bit_count(),
        half_open_files=tuple(file for file in clear if file not in fully_open),
        rooks_on_open_files=tuple(rook for rook in names(squares_of(board.rooks & own)) if rook[0] in clear),
    )
