"""The habit behind an error. Cards, drills, a game's lesson and Progress all take it from here."""

import enum
from collections.abc import Iterator
from typing import NamedTuple

import chess

from app.game.result import Reason, Result
from app.reasons.reason import Cause, Lapse, Means
from app.review.grades import MISTAKE_LOSS
from app.review.key_moments import oversights_among
from app.review.moves import ReviewedMove
from app.review.phases import Phase, phase_of
from app.review.review import Review

STANDING = "standing"  # the detail of a threat that was there before the move
_WON = 75  # win%: three pawns up


class Habit(enum.StrEnum):
    """The values stand in addresses, in saves and in the output of commands."""

    HANGING = "hanging"
    THREATS = "threats"
    MISSED_TACTICS = "missed-tactics"
    KING_SAFETY = "king-safety"
    OPENING = "opening"
    MIDDLEGAME = "middlegame"
    ENDGAME = "endgame"
    CONVERSION = "conversion"
    CLOCK = "clock"
    HASTE = "haste"


class Fault(NamedTuple):
    """An oversight, however many moves it lasted: the first of them, and the win% that the dearest lost.

    A loss on time has no `move`, and costs what the position was still worth.
    """

    habit: Habit
    loss: float
    move: ReviewedMove | None


def habit_of(move: ReviewedMove) -> Habit:
    """The one cause of an error. Where no tactic explains it, that is its phase of the game."""
    reason, phase = move.reason, phase_of(move.board)  # by the board alone, which is all that a drill has
    if reason is None or reason.cause in (None, Cause.ENDING):
        return Habit.ENDGAME if reason and reason.cause else Habit(phase.value)
    if reason.is_missed_chance:
        return Habit.MISSED_TACTICS
    if reason.harm is None:  # a draw
        return Habit.CONVERSION
    if reason.lapse is Lapse.IGNORED:
        return Habit.THREATS
    if reason.harm.means is Means.CAPTURE:
        return Habit.HANGING
    if reason.harm.means is Means.PROMOTION and phase is Phase.ENDGAME:
        return Habit.ENDGAME
    return Habit.KING_SAFETY if reason.harm.means in (Means.MATE, Means.ATTACK) else Habit.THREATS


def circumstances_of(move: ReviewedMove) -> Iterator[Habit]:
    """These cut across the causes."""
    if move.haste:
        yield Habit.CLOCK if move.haste.is_time_trouble else Habit.HASTE
    if move.before.chances >= _WON:
        yield Habit.CONVERSION
    if (phase := phase_of(move.board)) is not Phase.MIDDLEGAME:
        yield Habit(phase.value)


def faults(
    review: Review, color: chess.Color, result: Result | None = None, least_loss: float = MISTAKE_LOSS
) -> list[Fault]:
    """Of one side, in the order of play."""
    errors = [move for move in review.moves(color) if move.loss >= least_loss]
    found = [
        Fault(habit_of(each[0]), max(move.loss for move in each), each[0])
        for each in oversights_among(errors)
    ]
    loss = _lost_on_time(review, color, result) if result else 0
    return found + [Fault(Habit.CLOCK, loss, None)] * (loss >= MISTAKE_LOSS)


def takeaway(review: Review, color: chess.Color, result: Result | None = None) -> Fault | None:
    """The dearest fault of the habit that cost most. Inaccuracies count only if there is nothing worse."""
    found, costs = faults(review, color, result) or faults(review, color, least_loss=0), dict[Habit, float]()
    for fault in found:
        costs[fault.habit] = costs.get(fault.habit, 0) + fault.loss
    return max(found, key=lambda fault: (costs[fault.habit], fault.loss), default=None)


def _lost_on_time(review: Review, color: chess.Color, result: Result) -> float:
    white = review.white_chances(len(review.played)) or 0
    chances = white if color else 100 - white
    if result.reason is Reason.TIMEOUT_WITHOUT_MATERIAL and review.positions[-1].turn == color:
        return chances - 50
    return chances if result.reason is Reason.TIMEOUT and result.winner != color else 0
