"""Small questions about a board and its moves."""

from collections.abc import Iterable

import chess

Moves = tuple[chess.Move, ...]


def after(board: chess.Board, moves: Iterable[chess.Move]) -> chess.Board:
    """A copy with these moves made, which remembers no earlier ones."""
    return _played_on(board.copy(stack=False), moves)


def continued(board: chess.Board, moves: Iterable[chess.Move]) -> chess.Board:
    """A copy with these moves made, which keeps the earlier ones: a search needs them to see repetitions."""
    return _played_on(board.copy(), moves)


def _played_on(position: chess.Board, moves: Iterable[chess.Move]) -> chess.Board:
    for move in moves:
        position.push(move)
    return position


def is_recapture(board: chess.Board, move: chess.Move) -> bool:
    if not board.move_stack or board.peek().to_square != move.to_square:
        return False
    earlier = board.copy(stack=1)
    return earlier.is_capture(earlier.pop())


def numbered_san(board: chess.Board, move: chess.Move) -> str:
    """Such as "12. Nf3" or "12… Nf6"."""
    return f"{board.fullmove_number}{'.' if board.turn else '…'} {board.san(move)}"


def relative_rank(square: chess.Square, color: chess.Color) -> int:
    """From 0, counted from that side's own end."""
    return chess.square_rank(square if color else chess.square_mirror(square))


def sans(board: chess.Board, moves: Iterable[chess.Move]) -> list[str]:
    position = board.copy(stack=False)
    return [position.san_and_push(move) for move in moves]


def side_name(color: chess.Color) -> str:
    return chess.COLOR_NAMES[color].capitalize()
