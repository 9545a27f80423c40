"""The positional feature that a move spoils and the better move does not.

Each finder takes the position and both lines, and yields what it finds. The first find is told.
"""

import chess

from app.core.positions import Moves
from app.review.claims import Change
from app.review.features import kings, pawns, pieces, trades
from app.review.phases import Phase, phase_of

# A doubled pawn or a lost move is worth a fraction of a pawn, and cannot account for a greater fall.
_GREATEST_QUIET_FALL = 170
_GREATEST_FALL_TO_A_PASSED_PAWN = 350  # or to a trade, with many pieces still on

_GRAVE = (kings.mate_threat, kings.king_exposure, kings.king_attack)
_SERIOUS = (trades.simplification, pawns.running_pawn, pawns.passed_pawn, kings.king_activity)
_QUIET = (
    pawns.weak_pawns,
    trades.bishop_pair,
    pieces.outpost,
    pieces.tempo,
    pieces.passive_piece,
    pieces.development,
    pieces.open_file,
    pawns.pawn_break,
    pieces.initiative,
)


def positional_change(board: chess.Board, played: Moves, better: Moves, fall: int) -> Change | None:
    """`fall` is the centipawns that the move cost."""
    finders = [*_GRAVE]
    if fall <= _GREATEST_FALL_TO_A_PASSED_PAWN or phase_of(board) is Phase.ENDGAME:
        finders += _SERIOUS
    if fall <= _GREATEST_QUIET_FALL:
        finders += _QUIET
    return next((change for find in finders for change in find(board, played, better)), None)
