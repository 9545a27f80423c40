"""The geometry of endings: the opposition, key squares, a pawn's square and a king that is cut off."""

import chess
from chess import BB_SQUARES, Bitboard, Board, Color, Square

from app.core.positions import relative_rank
from app.motifs.pawns import ranks_ahead


def is_pawn_ending(board: Board) -> bool:
    return board.occupied == board.pawns | board.kings


def passed_pawns(board: Board, color: Color) -> list[Square]:
    """The furthest advanced comes first."""

    def is_passed(square: Square) -> bool:
        file = chess.BB_FILES[chess.square_file(square)]
        path = (file | chess.shift_left(file) | chess.shift_right(file)) & ranks_ahead(color, square)
        return not path & board.pieces_mask(chess.PAWN, not color)

    found = filter(is_passed, board.pieces(chess.PAWN, color))
    return sorted(found, key=lambda square: -relative_rank(square, color))


def has_opposition(board: Board, color: Color) -> bool:
    """Whether the kings face each other with one square between them, and the other one has to move."""
    first, second = chess.lsb(board.kings), chess.msb(board.kings)
    faces = chess.square_distance(first, second) == chess.square_manhattan_distance(first, second) == 2
    return faces and board.turn != color


def key_squares(pawn: Square, color: Color) -> Bitboard:
    """With king and pawn against king, the pawn promotes once its own king stands on one of these."""
    file, rank = chess.square_file(pawn), relative_rank(pawn, color)
    if file in (0, 7):
        files, ranks = [1 if file == 0 else 6], [6, 7]
    else:
        files = [file - 1, file, file + 1]
        ranks = [rank + 2] if rank < 4 else [min(rank + 1, 6), min(rank + 2, 7)]
    squares = (chess.square(each, ahead if color else 7 - ahead) for each in files for ahead in ranks)
    return int(chess.SquareSet(squares)) & ~BB_SQUARES[pawn]


def can_catch(board: Board, pawn: Square) -> bool:
    """The rule of the square: whether the enemy king reaches this pawn in time, given whose turn it is."""
    color = bool(board.color_at(pawn))
    king = board.king(not color)
    steps = min(5, 7 - relative_rank(pawn, color))
    goal = chess.square(chess.square_file(pawn), 7 if color else 0)
    return king is not None and chess.square_distance(king, goal) - (board.turn != color) <= steps


def is_cut_off(board: Board, color: Color) -> bool:
    """Whether an enemy rook holds a file between this side's king and the enemy's best passed pawn."""
    king, pawns = board.king(color), passed_pawns(board, not color)
    if king is None or not pawns:
        return False
    low, high = sorted(map(chess.square_file, (king, pawns[0])))
    return any(
        low < chess.square_file(rook) < high
        and board.attacks_mask(rook) & BB_SQUARES[chess.square(chess.square_file(rook), king >> 3)]
        for rook in board.pieces(chess.ROOK, not color)
    )
