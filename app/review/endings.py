"""The one fact by which a move changes the result of king and pawn against king, or trades into it."""

import functools

import chess

from app.core.positions import Moves, after
from app.motifs.endings import can_catch, exact_winner, has_opposition, is_lone_pawn, key_squares
from app.reasons.reason import Fact

_LONGEST_CHASE = 10  # plies


def lone_pawn_fact(board: chess.Board, move: chess.Move, reply: chess.Move) -> Fact | None:
    """`reply` is one that keeps the new result."""
    position, later = after(board, [move]), after(board, [move, reply])
    if not (is_lone_pawn(board) and is_lone_pawn(position)) or exact_winner(board) == exact_winner(position):
        return None
    pawn = chess.lsb(position.pawns)
    if exact_winner(position) is not None:
        if not later.pawns or not can_catch(position, pawn):
            return Fact.PAWN_RUNS
        is_there = key_squares(pawn, position.turn) & later.kings & later.occupied_co[position.turn]
        return (
            Fact.OPPOSITION
            if has_opposition(later, position.turn) and not is_there
            else Fact.KEY_SQUARE_REACHED
        )
    if not later.pawns:
        return Fact.PAWN_TAKEN
    if _falls(later.fen(), _LONGEST_CHASE):
        return Fact.PAWN_CAUGHT
    if chess.square_file(pawn) in (0, 7):
        return Fact.CORNER
    if position.pawns != board.pawns and key_squares(pawn, board.turn) != key_squares(
        chess.lsb(board.pawns), board.turn
    ):
        return Fact.KEY_SQUARES_MOVE
    return Fact.OPPOSITION if has_opposition(later, position.turn) else Fact.KEY_SQUARES_HELD


def traded_into(board: chess.Board, futures: list[Moves], plies: int = 4) -> bool:
    """Whether the last pieces come off at once in each of these futures."""
    has_pieces = board.occupied != board.pawns | board.kings
    ends = (after(board, future[:plies]) for future in futures)
    return has_pieces and all(end.pawns and end.occupied == end.pawns | end.kings for end in ends)


@functools.lru_cache(maxsize=4096)
def _falls(fen: str, plies: int) -> bool:
    """Whether the lone king takes the pawn within so many plies, whatever its owner does."""
    board = chess.Board(fen)
    if not (men := board.occupied & ~board.kings):
        return True
    man, is_chaser = chess.lsb(men), not men & board.occupied_co[board.turn]
    distance = chess.square_distance(
        chess.lsb(board.kings & ~board.occupied_co[bool(board.color_at(man))]), man
    )
    if 2 * distance - is_chaser > plies or exact_winner(board) is not None:
        return False
    moves = [move for move in board.legal_moves if move.promotion in (None, chess.QUEEN)]
    # Both sides' best moves mostly stay near the pawn, and the first good one ends the search.
    moves.sort(key=lambda move: chess.square_distance(move.to_square, man))
    if is_chaser:
        near = (move for move in moves if 2 * chess.square_distance(move.to_square, man) < plies)
        return any(_falls(after(board, [move]).epd(), plies - 1) for move in near)
    return all(_falls(after(board, [move]).epd(), plies - 1) for move in moves)
