"""How well each king is sheltered."""

from dataclasses import dataclass

import chess
from chess import BB_SQUARES, Board, Color

from app.motifs.back_rank import first_rank
from app.motifs.evidence import names, squares_of
from app.motifs.pawns import ranks_ahead


@dataclass(frozen=True)
class KingShelter:
    """Files are the king's and those beside it. `open_files` are those with no pawn of his own."""

    king_square: str | None
    castled: bool
    pawn_shield: tuple[str, ...]
    open_files: tuple[str, ...]
    attacker_squares: tuple[str, ...]


@dataclass(frozen=True)
class KingSafety:
    white: KingShelter
    black: KingShelter


def analyze_king_safety(board: Board) -> KingSafety:
    return KingSafety(_shelter(board, chess.WHITE), _shelter(board, chess.BLACK))


def has_castled(board: Board, color: Color) -> bool:
    """From the moves, if they go back to when castling was allowed; otherwise from where the king stands."""
    if board.has_castling_rights(color):
        return False
    replay = board.root()
    if not replay.has_castling_rights(color):
        return _looks_castled(board, color)
    for move in board.move_stack:
        if replay.turn == color and replay.is_castling(move):
            return True
        replay.push(move)
        if not replay.has_castling_rights(color):
            break
    return False


def _looks_castled(board: Board, color: Color) -> bool:
    """The king is on a wing of his first rank, and has no rook shut in the corner behind him."""
    king = board.king(color)
    if king is None or not BB_SQUARES[king] & first_rank(color) or 3 <= chess.square_file(king) <= 5:
        return False
    rooks = chess.scan_forward(board.pieces_mask(chess.ROOK, color) & first_rank(color))
    return not any((rook > king) == (chess.square_file(king) > 5) for rook in rooks)


def _shelter(board: Board, color: Color) -> KingShelter:
    king = board.king(color)
    if king is None:
        return KingShelter(None, False, (), (), ())
    around = chess.BB_KING_ATTACKS[king]
    front = around & ranks_ahead(color, king)
    front |= chess.shift_up(front) if color else chess.shift_down(front)
    pawns = board.pieces_mask(chess.PAWN, color)
    attackers = 0
    for square in chess.scan_forward(around | BB_SQUARES[king]):
        attackers |= board.attackers_mask(not color, square)
    return KingShelter(
        king_square=chess.square_name(king),
        castled=has_castled(board, color),
        pawn_shield=names(squares_of(pawns & front)),
        open_files=tuple(
            name
            for name, file in zip(chess.FILE_NAMES, chess.BB_FILES, strict=True)
            if file & around and not file & pawns
        ),
        attacker_squares=names(squares_of(attackers & ~board.kings)),
    )
