"""The themes of a puzzle that are no single motif on the board, under Lichess's names."""

import chess

from app.motifs.line import PlayedLine
from app.motifs.material import worth

_FREE_CHOICE = 3  # legal moves


def line_ideas(line: PlayedLine) -> set[str]:
    later, ending = line.solver_moves[1:], ending_of(line.before[1])
    found = {
        "deflection": any(_follows_a_deflection(line, index) for index in later),
        "intermezzo": any(_is_a_delayed_capture(line, index) for index in later),
        "quietMove": any(_is_a_quiet_preparation(line, index) for index in line.solver_moves[:-1]),
        "defensiveMove": ending != "pawnEndgame" and is_defensive(line.before[-2], line.moves[-1]),
    }
    return {theme for theme, holds in found.items() if holds} | {ending} - {""}


def ending_of(board: chess.Board) -> str:
    pieces = board.occupied & ~board.pawns & ~board.kings
    if not pieces:
        return "pawnEndgame"
    both_have_one = all(pieces & side for side in board.occupied_co)
    return "rookEndgame" if pieces == board.rooks and both_have_one else ""


def is_defensive(board: chess.Board, move: chess.Move) -> bool:
    """Of a line's last move: it wins nothing, and only keeps what every other move would lose."""
    return _is_calm(board, move) and board.legal_moves.count() >= _FREE_CHOICE


def _is_calm(board: chess.Board, move: chess.Move) -> bool:
    rank = chess.square_rank(move.to_square if board.turn else chess.square_mirror(move.to_square))
    runs_to_promote = board.piece_type_at(move.from_square) == chess.PAWN and rank >= 6
    return not (board.is_capture(move) or runs_to_promote or board.gives_check(move))


def _is_a_quiet_preparation(line: PlayedLine, index: int) -> bool:
    before, after, move = line.before[index], line.after[index], line.moves[index]
    return (
        not before.is_check()
        and before.piece_type_at(move.from_square) != chess.KING
        and not after.attacks_mask(move.to_square) & after.occupied_co[after.turn]
        and _is_calm(before, move)
    )


def _follows_a_deflection(line: PlayedLine, index: int) -> bool:
    """The last reply was forced on a man that guarded the square where this move strikes."""
    lure, reply, blow = line.moves[index - 2 : index + 1]
    board, square = line.before[index], blow.to_square
    needs_no_guard = line.takes(index) and worth(board, square) <= worth(board, blow.from_square)
    return bool(
        (needs_no_guard or blow.promotion)
        and square not in (lure.to_square, reply.to_square)
        and (reply.to_square == lure.to_square or line.after[index - 2].is_check())
        and square in line.before[index - 1].attacks(reply.from_square)
        and square not in board.attacks(reply.to_square)
    )


def _is_a_delayed_capture(line: PlayedLine, index: int) -> bool:
    """The man that arrived two moves ago could have been taken at once, and another move came first."""
    arrival, between, reply, capture = line.moves[index - 3 : index + 1]
    square = capture.to_square
    return (
        line.takes(index)
        and square == arrival.to_square != between.to_square
        and line.before[index - 2].is_legal(capture)
        and square not in line.before[index - 1].attacks(reply.from_square)
    )
