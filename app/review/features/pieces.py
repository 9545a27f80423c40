"""What a move does to the activity of the pieces."""

from collections.abc import Iterable, Iterator

import chess
from chess import BB_SQUARES, Board

from app.core.positions import Moves, after
from app.motifs.development import minor_pieces_at_home
from app.motifs.material import worth
from app.motifs.safety import threatened_loss
from app.motifs.trapped import has_no_escape
from app.review.claims import Change, Feature
from app.review.features.trades import first_trade
from app.review.ledger import balances, outcome, tally
from app.review.phases import Phase, phase_of
from app.review.terms import difference, quiet_positions, reach

_LONGEST_HUNT = 6  # plies
_FEW_SQUARES = 1
_FREE_SQUARES = 3


def tempo(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The piece is at once attacked by a cheaper man, and moves again."""
    if len(played) < 3 or first_trade(board, played) != played[:1] or board.is_capture(played[0]):
        return
    square, position = played[0].to_square, after(board, played[:2])
    if (
        played[2].from_square == square
        and not position.is_capture(played[2])
        and not position.is_check()
        and position.attacks_mask(played[1].to_square) & BB_SQUARES[square]
        and worth(position, played[1].to_square) < worth(position, square)
        and threatened_loss(position, square)
    ):
        yield Change(Feature.TEMPO, square, 2)


def trapped(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """A piece is hunted until it has no square, and the line pays for that in the end."""
    if tally(board, played).net >= min(0, outcome(balances(board, better))):
        return
    for plies in range(2, min(len(played), _LONGEST_HUNT) + 1, 2):
        position = after(board, played[:plies])
        hit = position.attacks_mask(played[plies - 1].to_square) & position.occupied_co[board.turn]
        for square in chess.scan_forward(
            0 if position.is_check() else hit & ~position.pawns & ~position.kings
        ):
            if has_no_escape(position, square) and played[plies - 1] not in better:
                yield Change(Feature.TRAPPED, square, plies)


def shut_in(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """From this move on a piece has hardly a square, and in the better line it has several."""
    ends, others = (quiet_positions(board, line) for line in (played, better))
    position = after(board, played[:1])
    for square in chess.scan_forward(
        position.occupied_co[board.turn] & (position.knights | position.bishops)
    ):
        origin = played[0].from_square if square == played[0].to_square else square
        stays = all(end.piece_at(square) == position.piece_at(square) for end in ends)
        if not (ends and others and stays) or reach(position, square) >= reach(board, origin):
            continue
        elsewhere = [(other, _followed(origin, other.move_stack)) for other in others]
        is_free = all(
            other.piece_at(there) == board.piece_at(origin) and reach(other, there) >= _FREE_SQUARES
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
