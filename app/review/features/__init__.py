"""The lasting difference between the line played and the better line.

Each finder takes the position and both lines, and yields what it finds. The first find is told.
"""

import chess

from app.core.positions import Moves
from app.review.claims import Change
from app.review.features import endings, kings, pawns, pieces, trades
from app.review.phases import Phase, phase_of

# A doubled pawn or a lost move is worth a fraction of a pawn, and cannot account for a greater fall.
_GREATEST_QUIET_FALL = 220
_GREATEST_FALL_TO_A_PASSED_PAWN = 450  # or to a trade, with many pieces still on

_DECISIVE = (endings.pawn_square, endings.race, endings.key_square, endings.opposition, endings.cut_off)
_SERIOUS = (trades.simplification, pawns.passed_pawn)
_QUIET = (
    pawns.doubled_pawns,
    trades.poor_trade,
    pieces.shut_in,
    pieces.passive,
    pieces.development,
    kings.king_activity,
)


def ending_change(board: chess.Board, played: Moves, better: Moves) -> Change | None:
    finders = _DECISIVE if phase_of(board) is Phase.ENDGAME else ()
    return next((change for find in finders for change in find(board, played, better)), None)


def positional_change(board: chess.Board, played: Moves, better: Moves, fall: int) -> Change | None:
    """`fall` is the centipawns that the move cost."""
    finders = [kings.king_exposure]
    if fall <= _GREATEST_FALL_TO_A_PASSED_PAWN or phase_of(board) is Phase.ENDGAME:
        finders += _SERIOUS
    if fall <= _GREATEST_QUIET_FALL:
        finders += _QUIET
    return next((change for find in finders for change in find(board, played, better)), None)
