"""One piece attacks two things worth winning, and taking it is no answer."""

from dataclasses import dataclass

import chess
from chess import BB_SQUARES, Board, Square

from app.motifs.evidence import ColorName, color_name, letter, letters, names
from app.motifs.safety import capture_gain, is_worth_winning, owner, takers


@dataclass(frozen=True)
class Fork:
    forking_square: str
    forking_piece: str
    targets: tuple[str, ...]
    target_pieces: tuple[str, ...]
    color: ColorName
    is_check_fork: bool
    is_royal_fork: bool


def find_forks(board: Board) -> list[Fork]:
    forks = []
    for square in chess.scan_forward(board.occupied):
        targets = fork_targets(board, square)
        if len(targets) >= 2 and not can_be_taken(board, square):
            kinds = {board.piece_type_at(target) for target in targets}
            forks.append(
                Fork(
                    forking_square=chess.square_name(square),
                    forking_piece=letter(board, square),
                    targets=names(targets),
                    target_pieces=letters(board, targets),
                    color=color_name(owner(board, square)),
                    is_check_fork=chess.KING in kinds,
                    is_royal_fork=kinds >= {chess.KING, chess.QUEEN},
                )
            )
    return forks


def fork_targets(board: Board, square: Square) -> list[Square]:
    """What the piece threatens to win, if it attacks two men at all."""
    color = owner(board, square)
    attacked = board.attacks_mask(square) & board.occupied_co[not color]
    if attacked.bit_count() < 2:
        return []
    # A pinned piece still gives check, but takes nothing off its line.
    return [
        target
        for target in chess.scan_forward(attacked)
        if board.kings & BB_SQUARES[target]
        or (is_worth_winning(board, square, target) and takers(board, color, target) & BB_SQUARES[square])
    ]


def can_be_taken(board: Board, square: Square) -> bool:
    """Can the other side take this piece without losing material by it?"""
    if board.kings & BB_SQUARES[square]:
        return False
    victim = not owner(board, square)
    candidates = takers(board, victim, square)
    if board.turn == victim:
        if board.ep_square == square ^ 8 and board.has_legal_en_passant():
            return True
        if board.checkers_mask() & ~BB_SQUARES[square]:
            candidates &= board.kings  # a check from elsewhere must be answered first
    return any(capture_gain(board, taker, square) >= 0 for taker in chess.scan_forward(candidates))
