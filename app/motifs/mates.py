"""The named mates. Each pattern returns the attacking men that make it, or 0."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, Bitboard, Board, Square, square_file, square_rank

from app.motifs.back_rank import first_rank
from app.motifs.evidence import ColorName, color_name, names, squares_of

PatternName = Literal[
    "smothered", "back_rank", "anastasia", "hook", "arabian", "boden", "double_bishop", "dovetail"
]
_EDGE_FILES = chess.BB_FILE_A | chess.BB_FILE_H


@dataclass(frozen=True)
class MatePattern:
    pattern: PatternName
    king_square: str
    piece_squares: tuple[str, ...]
    color: ColorName  # of the mated king


class _Mate:
    """A mate, seen from the mated king."""

    def __init__(self, board: Board, king: Square) -> None:
        self.board = board
        self.king = king
        self.around = BB_KING_ATTACKS[king]
        self.own = board.occupied_co[board.turn]
        self.checkers = board.checkers_mask()

    def attackers(self, square: Square) -> Bitboard:
        board = self.board
        return board.attackers_mask(not board.turn, square, board.occupied ^ BB_SQUARES[self.king])

    def adjacent_checker(self, kind: Bitboard) -> Square | None:
        checkers = self.checkers & kind & self.around
        return chess.lsb(checkers) if checkers else None


def _smothered(mate: _Mate) -> Bitboard:
    return 0 if mate.around & ~mate.own else mate.checkers & mate.board.knights


def _back_rank(mate: _Mate) -> Bitboard:
    rank = first_rank(mate.board.turn)
    if not BB_SQUARES[mate.king] & rank or mate.around & ~rank & ~mate.own:
        return 0
    return mate.checkers & rank


def _anastasia(mate: _Mate) -> Bitboard:
    if not BB_SQUARES[mate.king] & _EDGE_FILES & ~chess.BB_CORNERS:
        return 0
    inward = 1 if square_file(mate.king) == 0 else -1
    checker = mate.checkers & chess.BB_FILES[square_file(mate.king)]
    knight = BB_SQUARES[mate.king + 3 * inward] & mate.board.knights & ~mate.own
    return checker | knight if checker and knight and mate.own & BB_SQUARES[mate.king + inward] else 0


def _hook(mate: _Mate) -> Bitboard:
    rook = mate.adjacent_checker(mate.board.rooks)
    if rook is not None:
        for knight in chess.scan_forward(mate.attackers(rook) & mate.board.knights & mate.around):
            if pawns := mate.attackers(knight) & mate.board.pawns:
                return BB_SQUARES[rook] | BB_SQUARES[knight] | pawns
    return 0


def _arabian(mate: _Mate) -> Bitboard:
    rook = mate.adjacent_checker(mate.board.rooks)
    if rook is not None and BB_SQUARES[mate.king] & chess.BB_CORNERS:
        for knight in chess.scan_forward(mate.attackers(rook) & mate.board.knights):
            if _offset(mate.king, knight) == (2, 2):
                return BB_SQUARES[rook] | BB_SQUARES[knight]
    return 0


def _two_bishops(mate: _Mate, *, crossing: bool) -> Bitboard:
    bishops = 0
    for square in chess.scan_forward(mate.around & ~mate.own | BB_SQUARES[mate.king]):
        bishops |= mate.attackers(square)
    if bishops & ~mate.board.bishops or bishops.bit_count() != 2:
        return 0
    first, second = (square_file(bishop) - square_file(mate.king) for bishop in squares_of(bishops))
    return bishops if (first * second < 0) == crossing else 0


def _dovetail(mate: _Mate) -> Bitboard:
    queen = mate.adjacent_checker(mate.board.queens)
    if queen is None or mate.around.bit_count() < 8 or _offset(mate.king, queen) != (1, 1):
        return 0
    tail = mate.around & chess.BB_KNIGHT_ATTACKS[queen]  # the two squares she misses
    return 0 if tail & ~mate.own else BB_SQUARES[queen]


def _offset(a: Square, b: Square) -> tuple[int, int]:
    return abs(square_file(a) - square_file(b)), abs(square_rank(a) - square_rank(b))


# Where a mate is given one name, it is the first that fits.
_PATTERNS: dict[PatternName, Callable[[_Mate], Bitboard]] = {
    "smothered": _smothered,
    "back_rank": _back_rank,
    "anastasia": _anastasia,
    "hook": _hook,
    "arabian": _arabian,
    "boden": lambda mate: _two_bishops(mate, crossing=True),
    "double_bishop": lambda mate: _two_bishops(mate, crossing=False),
    "dovetail": _dovetail,
}


def find_mate_patterns(board: Board) -> list[MatePattern]:
    """Every pattern that the mate on the board shows; none if it is not mate."""
    king = board.king(board.turn)
    if king is None or not board.is_checkmate():
        return []
    mate = _Mate(board, king)
    return [
        MatePattern(name, chess.square_name(king), names(squares_of(men)), color_name(board.turn))
        for name, pattern in _PATTERNS.items()
        if (men := pattern(mate))
    ]


def name_mate(board: Board) -> PatternName | None:
    """The one name for a mate, as Lichess gives it."""
    patterns = find_mate_patterns(board)
    return next((found.pattern for found in patterns if not _is_incidental(board, found)), None)


def _is_incidental(board: Board, found: MatePattern) -> bool:
    """A back rank or a dovetail is about the king's own men. It loses the name where another attacker
    shares the work, or where a man stands on a square that the king could not have used anyway."""
    mate = _Mate(board, chess.parse_square(found.king_square))
    if found.pattern == "back_rank":
        squares = mate.around & ~first_rank(board.turn)
    elif found.pattern == "dovetail":
        squares = mate.around & ~mate.checkers
    else:
        return False
    for square in chess.scan_forward(squares):
        attackers = board.attackers_mask(not board.turn, square)
        if attackers & ~mate.checkers or (attackers and mate.own & BB_SQUARES[square]):
            return True
    return False
