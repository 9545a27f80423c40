"""What a move does to the activity of the pieces."""

from collections.abc import Iterable, Iterator

import chess
from chess import BB_SQUARES, Board

from app.core.positions import Moves, after, relative_rank
from app.motifs.development import minor_pieces_at_home
from app.motifs.trapped import has_no_escape
from app.review.claims import Change, Feature
from app.review.ledger import balances, outcome, tally
from app.review.phases import Phase, phase_of
from app.review.terms import difference, quiet_positions, reach

_LONGEST_HUNT = 6  # plies
_FEW_SQUARES = 1
_FREE_SQUARES = 3


def passive(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """A piece goes back or to the edge, where it has far fewer squares than it had or could have had."""
    move, color = played[0], board.turn
    if (board.pawns | board.kings) & BB_SQUARES[move.from_square] or board.is_capture(move):
        return
    is_back = relative_rank(move.to_square, color) < relative_rank(move.from_square, color)
    is_rim = board.knights & BB_SQUARES[move.from_square] and chess.square_file(move.to_square) in (0, 7)
    other = _followed(move.from_square, better[:1])
    now, instead = reach(after(board, [move]), move.to_square), reach(after(board, better[:1]), other)
    if (is_back or is_rim) and 3 * now <= 2 * instead and instead - now >= 2 and not board.gives_check(move):
        yield Change(Feature.PASSIVE, move.to_square)


def trapped(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """A piece is hunted until it has no square, and the line pays for that in the end."""
    if tally(board, played).net >= min(0, outcome(balances(board, better))):
        return
    for plies in range(2, min(len(played), _LONGEST_HUNT) + 1, 2):
        position = after(board, played[:plies])
        exposed = position.attacks_mask(played[plies - 1].to_square) | BB_SQUARES[played[0].to_square]
        hit = exposed & position.occupied_co[board.turn]
        for square in chess.scan_forward(
            0 if position.is_check() else hit & ~position.pawns & ~position.kings
        ):
            if has_no_escape(position, square) and played[plies - 1] not in better:
                yield Change(Feature.TRAPPED, square, plies)


def shut_in(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """A pawn's move leaves a piece hardly a square, and in the better line it has several.

    A piece that stands in another's way can step aside again.
    """
    if not board.pawns & BB_SQUARES[played[0].from_square]:
        return
    ends, others = (quiet_positions(board, line) for line in (played, better))
    position = after(board, played[:1])
    for square in chess.scan_forward(
        position.occupied_co[board.turn] & (position.knights | position.bishops)
    ):
        stays = all(end.piece_at(square) == position.piece_at(square) for end in ends)
        if not (ends and others and stays) or reach(position, square) >= reach(board, square):
            continue
        elsewhere = [(other, _followed(square, other.move_stack)) for other in others]
        is_free = all(
            other.piece_at(there) == board.piece_at(square) and reach(other, there) >= _FREE_SQUARES
            for other, there in elsewhere
        )
        if is_free and all(reach(end, square) <= _FEW_SQUARES for end in (position, *ends)):
            yield Change(Feature.SHUT_IN, square)


def _followed(square: chess.Square, moves: Iterable[chess.Move]) -> chess.Square:
    for move in moves:
        if move.from_square == square:
            square = move.to_square
    return square


def development(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The move brings nothing out, and its line stays behind the better one in that."""

    def lead(position: Board) -> int:
        at_home = minor_pieces_at_home(position)
        return (at_home & ~position.occupied_co[board.turn]).bit_count() * 2 - at_home.bit_count()

    at_home = minor_pieces_at_home(board)
    develops = [bool(at_home & BB_SQUARES[line[0].from_square]) for line in (played, better)]
    is_idle = not (develops[0] or board.is_castling(played[0]) or board.is_check())
    is_quiet = not (board.is_capture(played[0]) or board.is_capture(better[0]))
    is_behind = difference(board, played, better, lead) >= 1
    if phase_of(board) is Phase.OPENING and is_idle and is_quiet and develops[1] and is_behind:
        yield Change(Feature.DEVELOPMENT, better[0].from_square)
