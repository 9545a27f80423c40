"""What anyone can see a move do. It takes no search, and claims no result."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, Move

from app.core.positions import after, is_recapture, relative_rank
from app.motifs.checks import mating_squares
from app.motifs.development import minor_pieces_at_home
from app.motifs.endings import has_opposition, is_pawn_ending, passed_pawns
from app.motifs.material import worth
from app.motifs.rays import alignments
from app.motifs.safety import capture_gain, takers, threatened_loss
from app.review.claims import Aim, Purpose
from app.review.phases import Phase, phase_of
from app.review.terms import king_zone, reach

_MORE_SQUARES = 3


def purpose_of(board: Board, move: Move) -> Purpose | None:
    return next(purposes_of(board, move), None)


def purposes_of(board: Board, move: Move) -> Iterator[Purpose]:
    """The most forcing first."""
    position = after(board, [move])
    finders = (_forcing, _defensive, _aggressive, _quiet)
    return (Purpose(*found) for find in finders for found in find(board, move, position))


_Found = Iterator[tuple[Aim, chess.Square]]


def _forcing(board: Board, move: Move, position: Board) -> _Found:
    square = move.to_square
    if move.promotion:
        yield Aim.PROMOTES, square
    if is_recapture(board, move):
        yield Aim.RECAPTURES, square
    if board.is_en_passant(move):
        yield Aim.TAKES, square ^ 8
    elif board.color_at(square) == position.turn:
        is_even = worth(board, square) == worth(board, move.from_square)
        is_trade = is_even and capture_gain(board, move.from_square, square) == 0
        yield Aim.TRADES if is_trade else Aim.TAKES, square
    if board.is_check():
        yield Aim.LEAVES_CHECK, board.king(board.turn) or 0
    if board.is_castling(move):
        yield Aim.CASTLES, square


def _defensive(board: Board, move: Move, position: Board) -> _Found:
    color = board.turn
    if mating_squares(board, not color) and not (position.is_check() or mating_squares(position, not color)):
        yield Aim.STOPS_MATE, move.to_square
    men = chess.scan_forward(board.occupied_co[color] & ~board.kings)
    for square in sorted(men, key=lambda square: -worth(board, square)):
        now = move.to_square if square == move.from_square else square
        if threatened_loss(board, square) and not threatened_loss(position, now):
            yield Aim.RESCUES if square == move.from_square else Aim.GUARDS, square
        if (
            square == now
            and worth(board, square) > 1
            and board.is_pinned(color, square)
            and not position.is_pinned(color, square)
        ):
            yield Aim.UNPINS, square


def _aggressive(board: Board, move: Move, position: Board) -> _Found:
    if position.is_check():
        yield Aim.CHECKS, move.to_square
    if threatened_loss(position, move.to_square):
        return
    hit = position.attacks_mask(move.to_square) & position.occupied_co[position.turn] & ~position.kings
    for square in sorted(chess.scan_forward(hit), key=lambda square: -worth(board, square)):
        is_its_like = board.piece_type_at(square) == board.piece_type_at(move.from_square)
        if is_its_like and worth(board, square) > 1:
            yield Aim.OFFERS_TRADE, square
        elif not is_its_like and threatened_loss(position, square) > threatened_loss(board, square):
            yield Aim.ATTACKS, square
    for _, pinned, behind in alignments(position, BB_SQUARES[move.to_square]):
        is_dearer = worth(position, behind) > max(worth(position, pinned), worth(position, move.to_square))
        if (
            hit & ~position.pawns & BB_SQUARES[pinned]
            and position.color_at(behind) == position.turn
            and is_dearer
        ):
            yield Aim.PINS, pinned


def _quiet(board: Board, move: Move, position: Board) -> _Found:
    color, origin, square = board.turn, move.from_square, move.to_square
    kind, attacks = board.piece_type_at(origin), position.attacks_mask(square)
    if minor_pieces_at_home(board) & BB_SQUARES[origin]:
        yield Aim.DEVELOPS, origin
    if kind == chess.PAWN:
        yield from _of_a_pawn(board, move, position)
    elif kind == chess.KING:
        if is_pawn_ending(board) and has_opposition(position, color):
            yield Aim.TAKES_OPPOSITION, square
        if phase_of(board) is Phase.ENDGAME and _from_centre(square) < _from_centre(origin):
            yield Aim.CENTRALISES_KING, square
    else:
        file = chess.BB_FILES[chess.square_file(square)]
        if kind == chess.ROOK and not file & (board.pieces_mask(chess.PAWN, color) | BB_SQUARES[origin]):
            yield Aim.TAKES_FILE, square
        zone = king_zone(board, not color)
        if attacks & zone and not board.attacks_mask(origin) & zone and phase_of(board) is not Phase.ENDGAME:
            yield Aim.JOINS_ATTACK, origin
        if reach(position, square) >= reach(board, origin) + _MORE_SQUARES:
            yield Aim.ACTIVATES, origin
    helped = attacks & ~board.attacks_mask(origin) & position.occupied_co[color] & ~position.kings
    yield from ((Aim.SUPPORTS, man) for man in chess.scan_forward(helped) if takers(position, not color, man))


def _of_a_pawn(board: Board, move: Move, position: Board) -> _Found:
    color, square = board.turn, move.to_square
    if move.from_square in passed_pawns(board, color) and relative_rank(square, color) > 2:
        yield Aim.PUSHES_PASSER, square
    for target in chess.scan_forward(
        position.attacks_mask(square) & board.pieces_mask(chess.PAWN, not color)
    ):
        yield Aim.CHALLENGES, target
    if chess.BB_CENTER & BB_SQUARES[square]:
        yield Aim.TAKES_CENTRE, square
    for bishop in board.pieces(chess.BISHOP, color):
        if reach(position, bishop) >= reach(board, bishop) + 2:
            yield Aim.FREES, bishop


def _from_centre(square: chess.Square) -> int:
    return min(chess.square_manhattan_distance(square, centre) for centre in chess.SquareSet(chess.BB_CENTER))
