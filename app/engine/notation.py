"""Between python-chess and the engine's own positions, moves and scores."""

import chess

from app.engine.core import (
    CASTLING,
    MATE,
    MATE_BOUND,
    Position,
    kind_of,
    legal_moves,
    origin_of,
    promotion_of,
    target_of,
)

_PLIES_REMEMBERED = 100  # the 50-move rule ends any longer repetition
# Neither keeps a position from being searched.
_HARMLESS = chess.STATUS_INVALID_CASTLING_RIGHTS | chess.STATUS_IMPOSSIBLE_CHECK


def refuse_impossible(board: chess.Board) -> None:
    """Raises `ValueError`, with the cause, for a position that `set_up` must not be given."""
    if faults := board.status() & ~_HARMLESS:
        causes = str(faults.name).lower().replace("_", " ").replace("|", ", ")
        raise ValueError(f"impossible position: {causes}")


def set_up(position: Position, board: chess.Board) -> None:
    """Load a board that `is_valid`, with as much of its past as can matter to a repetition."""
    past = board.copy(stack=min(board.halfmove_clock, len(board.move_stack), _PLIES_REMEMBERED))
    if not all(past.move_stack):
        past.clear_stack()
    start = past.root()
    position.clear()
    for square, piece in start.piece_map().items():
        position.put(piece.piece_type * 2 + (piece.color == chess.BLACK), square)
    en_passant = start.ep_square if start.ep_square and start.has_legal_en_passant() else 0
    clock = min(start.halfmove_clock, _PLIES_REMEMBERED)
    position.begin(start.turn == chess.BLACK, start.clean_castling_rights(), en_passant, clock)
    for move in past.move_stack:
        position.make(from_move(position, move, chess960=board.chess960))


def from_move(position: Position, move: chess.Move, *, chess960: bool) -> int:
    """Raises `ValueError` if the move is not legal."""
    for packed in legal_moves(position):
        if origin_of(packed) == move.from_square and to_move(packed, chess960=chess960) == move:
            return packed
    raise ValueError(f"{move} is not a legal move")


def to_move(packed: int, *, chess960: bool) -> chess.Move:
    origin, target = origin_of(packed), target_of(packed)
    if kind_of(packed) == CASTLING and not chess960:
        target = origin + (2 if target > origin else -2)
    return chess.Move(origin, target, promotion_of(packed) or None)


def moves_to_mate(score: int) -> int | None:
    """Negative for the side that gets mated, and None if the score is no mate."""
    if abs(score) < MATE_BOUND:
        return None
    moves = (MATE - abs(score) + 1) // 2
    return moves if score > 0 else -moves
