"""Pawn structure, in one sweep over the pawns."""

from dataclasses import dataclass

import chess
from chess import Bitboard, Board, Color, Square

from app.motifs.evidence import names


@dataclass(frozen=True)
class Pawns:
    isolated: tuple[str, ...]
    doubled: tuple[str, ...]
    backward: tuple[str, ...]
    passed: tuple[str, ...]


@dataclass(frozen=True)
class PawnStructure:
    white: Pawns
    black: Pawns


def ranks_ahead(color: Color, square: Square) -> Bitboard:
    rank = chess.square_rank(square)
    return chess.BB_ALL << 8 * (rank + 1) & chess.BB_ALL if color else (1 << 8 * rank) - 1


def analyze_pawn_structure(board: Board) -> PawnStructure:
    return PawnStructure(_sweep(board, chess.WHITE), _sweep(board, chess.BLACK))


def _sweep(board: Board, color: Color) -> Pawns:
    own, enemy = board.pieces_mask(chess.PAWN, color), board.pieces_mask(chess.PAWN, not color)
    isolated, doubled, backward, passed = [], [], [], []
    for square in chess.scan_forward(own & ~chess.BB_BACKRANKS):
        file = chess.BB_FILES[chess.square_file(square)]
        beside = chess.shift_left(file) | chess.shift_right(file)
        ahead = ranks_ahead(color, square)
        stop = square + (8 if color else -8)
        if (own & file).bit_count() > 1:
            doubled.append(square)
        if not own & beside:
            isolated.append(square)
        # Its neighbours have gone past, and an enemy pawn keeps it from catching up.
        elif not own & beside & ~ahead and chess.BB_PAWN_ATTACKS[color][stop] & enemy:
            backward.append(square)
        if not (enemy & (file | beside) | own & file) & ahead:
            passed.append(square)
    return Pawns(names(isolated), names(doubled), names(backward), names(passed))
