"""From a finished game to its findings."""

import zlib
from collections.abc import Iterator

import chess

from app.game.game import Game, Origin
from app.game.result import Result
from app.habits.findings import Findings, Moment, Sides, Slip
from app.openings.table import OpeningTable
from app.reasons.reason import Lapse
from app.review import Review, ReviewedMove, ReviewError, load_review
from app.review.grades import INACCURACY_LOSS
from app.review.habits import STANDING, Fault, Habit, circumstances_of, faults
from app.review.key_moments import is_decided
from app.review.skim import OPENING_PLIES, skim
from app.uci.interface import Engine

_SOUND_LOSS = 2  # points of win%


async def examine(game: Game, engine: Engine, book: OpeningTable | None) -> Sides | None:
    """None for a game that says nothing of habits, such as one from a set position. Raises `EngineError`."""
    was_handed_moves = game.origin is Origin.HERE and any(ply.spent is None for ply in game.plies)
    if not game.result or len(game.plies) < 2 or game.board.root().chess960_pos() is None or was_handed_moves:
        return None
    try:
        review = load_review(game)
    except ReviewError:
        return None
    if book is not None and not review.is_complete:
        review.consult(book)
    await skim(review, engine)
    return _findings(review, chess.BLACK, game.result), _findings(review, chess.WHITE, game.result)


def _findings(review: Review, color: chess.Color, result: Result) -> Findings:
    moments = tuple(_moment(review, fault) for fault in faults(review, color, result))
    bold = (move.ply for move in review.moves(color) if _is_bold(review, move))
    return Findings(moments, tuple(_slips(review, color)), next(bold, 0))


def _moment(review: Review, fault: Fault) -> Moment:
    if (move := fault.move) is None:
        return Moment(fault.habit, len(review.played), round(fault.loss))
    detail = _detail(move, fault.habit)
    return Moment(fault.habit, move.ply, round(fault.loss), detail, tuple(circumstances_of(move)))


def _detail(move: ReviewedMove, habit: Habit) -> str:
    reason = move.reason
    if habit is Habit.ENDGAME:
        return _kind_of_ending(move.board)
    if reason and reason.lapse is Lapse.IGNORED:
        return STANDING
    if reason and reason.harm and reason.harm.prize and habit is Habit.HANGING:
        return chess.piece_name(reason.harm.prize.kind)
    return (move.theme or "") if habit in (Habit.MISSED_TACTICS, Habit.THREATS) else ""


def _kind_of_ending(board: chess.Board) -> str:
    minors = board.knights | board.bishops
    if board.queens:
        return "queenEndgame"
    if board.rooks:
        return "rookAndMinorEndgame" if minors else "rookEndgame"
    return "minorPieceEndgame" if minors else "pawnEndgame"


def _slips(review: Review, color: chess.Color) -> Iterator[Slip]:
    for move in () if review.positions[0] != chess.Board() else review.moves(color):
        if move.ply <= OPENING_PLIES and move.loss >= INACCURACY_LOSS and move.grade.is_error:
            yield Slip(move.ply, round(move.loss), zlib.crc32(f"{move.board.epd()} {move.move}".encode()))


def _is_bold(review: Review, move: ReviewedMove) -> bool:
    if move.ply <= OPENING_PLIES or move.loss >= _SOUND_LOSS or is_decided(move):
        return False
    board, position = move.board, review.positions[move.ply]
    is_quiet = not (board.is_check() or board.is_capture(move.move) or position.is_check())
    return is_quiet and any(position.generate_legal_captures(to_mask=position.occupied & ~position.pawns))
