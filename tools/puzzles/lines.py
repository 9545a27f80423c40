"""Where a line of only-moves is cut to make a puzzle. Each starts with the other side's move."""

import chess

from app.core.positions import after
from app.motifs.material import lead
from tools.puzzles.ideas import ending_of, is_defensive

_SHORTEST = 4  # plies


def trimmed(before: chess.Board, line: list[chess.Move]) -> list[chess.Move]:
    """Up to where the point is made: a mate, material won for good, or the move that keeps it. Else empty.

    In a pawn ending the point is the only moves themselves.
    """
    if len(line) < _SHORTEST:
        return []
    board, solver = after(before, line[:1]), not before.turn
    at_first = lead(board, solver)
    end = 0
    for index, move in enumerate(line[1:], 2):
        takes, has_choice = board.is_capture(move) or move.promotion, board.legal_moves.count() > 1
        keeps = board.turn == solver and not takes and is_defensive(board, move)
        board.push(move)
        if board.is_checkmate():
            return line[:index] if index >= _SHORTEST else []
        is_ahead = lead(board, solver) >= max(-1, at_first + 2)
        is_technical = ending_of(board) == "pawnEndgame"
        if board.turn != solver and has_choice and (is_technical or (is_ahead and (takes or keeps))):
            end = index
    return line[:end] if end >= _SHORTEST else []


def held(before: chess.Board, line: list[chess.Move]) -> list[chess.Move]:
    """A defence: up to the solver's last calm move. One move is enough, unless it only answers a check."""
    for end in range(len(line) - len(line) % 2, 0, -2):
        board = after(before, line[: end - 1])
        if is_defensive(board, line[end - 1]) and not (end == 2 and board.is_check()):
            return line[:end]
    return []
