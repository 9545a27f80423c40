"""A line of moves as the explorer's address, such as `openings/e2e4,e7e5`."""

from collections.abc import Iterable

import chess

_MAX_PLIES = 600


def line_address(moves: Iterable[chess.Move]) -> str:
    return f"openings/{','.join(move.uci() for move in moves)}".removesuffix("/")


def read_line(argument: str) -> tuple[list[chess.Move], str]:
    """The moves of an address up to the first that is not legal, and that one as written, or ""."""
    board = chess.Board()
    for word in filter(None, argument.replace("%2C", ",").split(",")[:_MAX_PLIES]):
        try:
            move = board.parse_uci(word)
        except ValueError:
            return board.move_stack, word
        if not move:
            return board.move_stack, word
        board.push(move)
    return board.move_stack, ""
