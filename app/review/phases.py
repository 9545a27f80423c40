"""Opening, middlegame and endgame."""

import enum
from collections.abc import Iterable

import chess

# Counts of knights, bishops, rooks and queens on the board; a game starts with 14.
_MIDDLEGAME_PIECES = 10
_ENDGAME_PIECES = 6
_LAST_OPENING_MOVE = 15


class Phase(enum.StrEnum):
    OPENING = "opening"
    MIDDLEGAME = "middlegame"
    ENDGAME = "endgame"


def phase_of(board: chess.Board) -> Phase:
    pieces = (board.occupied & ~board.pawns & ~board.kings).bit_count()
    if pieces <= _ENDGAME_PIECES:
        return Phase.ENDGAME
    at_home = min(
        (board.occupied_co[chess.WHITE] & chess.BB_RANK_1).bit_count(),
        (board.occupied_co[chess.BLACK] & chess.BB_RANK_8).bit_count(),
    )
    if pieces <= _MIDDLEGAME_PIECES or at_home < 4 or board.fullmove_number > _LAST_OPENING_MOVE:
        return Phase.MIDDLEGAME
    return Phase.OPENING


def phases_of(boards: Iterable[chess.Board]) -> list[Phase]:
    """A game never returns to an earlier phase, though a piece goes home or a pawn promotes."""
    order = list(Phase)
    reached = 0
    phases = []
    for board in boards:
        reached = max(reached, order.index(phase_of(board)))
        phases.append(order[reached])
    return phases
