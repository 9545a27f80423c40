"""Double checks on the board, and mates in one for either side."""

from collections.abc import Iterator
from dataclasses import dataclass

import chess
from chess import BB_SQUARES, Board, Move, Square, square_name

from app.motifs.evidence import ColorName, color_name, names, squares_of
from app.motifs.safety import with_turn


@dataclass(frozen=True)
class DoubleCheck:
    checker_squares: tuple[str, ...]
    king_square: str
    color: ColorName


@dataclass(frozen=True)
class MateThreat:
    """A mate in one: to be played now if `color` is to move, and threatened otherwise."""

    from_square: str
    to_square: str
    san: str
    king_square: str
    color: ColorName


def find_double_checks(board: Board) -> list[DoubleCheck]:
    king, checkers = board.king(board.turn), squares_of(board.checkers_mask())
    if king is None or len(checkers) < 2:
        return []
    return [DoubleCheck(names(checkers), square_name(king), color_name(not board.turn))]


def find_mate_threats(board: Board) -> list[MateThreat]:
    threats = []
    for color in chess.COLORS:
        king = board.king(not color)
        # A king in check cannot pass, so the side that checks has no next move to speak of yet.
        if king is None or board.attackers_mask(color, king):
            continue
        trial = with_turn(board, color)
        for move in list(_possible_checks(trial, king)):
            if trial.gives_checkmate(move):
                squares = square_name(move.from_square), square_name(move.to_square)
                threats.append(MateThreat(*squares, trial.san(move), square_name(king), color_name(color)))
    return threats


def _possible_checks(board: Board, king: Square) -> Iterator[Move]:
    """Every legal move that gives check, among a few that do not. Trying all moves costs five times more."""
    occupied, own = board.occupied, board.occupied_co[board.turn]
    diagonal = chess.BB_DIAG_ATTACKS[king][chess.BB_DIAG_MASKS[king] & occupied]
    straight = (
        chess.BB_RANK_ATTACKS[king][chess.BB_RANK_MASKS[king] & occupied]
        | chess.BB_FILE_ATTACKS[king][chess.BB_FILE_MASKS[king] & occupied]
    )
    blockers = 0
    for slider in chess.scan_forward(
        board.attackers_mask(board.turn, king, occupied & ~((diagonal | straight) & own))
    ):
        blockers |= chess.between(slider, king) & own
    en_passant = 0 if board.ep_square is None else BB_SQUARES[board.ep_square]
    yield from board.generate_legal_moves(blockers)
    for men, targets in (
        (board.pawns, chess.BB_PAWN_ATTACKS[not board.turn][king] | chess.BB_BACKRANKS | en_passant),
        (board.knights, chess.BB_KNIGHT_ATTACKS[king]),
        (board.bishops, diagonal),
        (board.rooks, straight),
        (board.queens, diagonal | straight),
        (board.kings, board.castling_rights),
    ):
        if men & own & ~blockers and targets:
            yield from board.generate_legal_moves(men & ~blockers, targets)


def mating_squares(board: chess.Board, color: chess.Color) -> list[chess.Square]:
    """Where `color` would give mate, if it were his move."""
    threats = (threat for threat in find_mate_threats(board) if threat.color == chess.COLOR_NAMES[color])
    return [chess.parse_square(threat.to_square) for threat in threats]
