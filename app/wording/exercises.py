"""What is said while a puzzle, a drill or a mistake is being solved."""

import enum
from dataclasses import dataclass

import chess

from app.core.positions import side_name
from app.reasons.men import man_on
from app.reasons.voice import Voice, sentence
from app.review import ReviewedMove
from app.wording.verdicts import refutation


class Event(enum.Enum):
    ABOUT_TO_START = "{side} to play"
    FIND_BEST = "Find the best move for {side}."
    FIND_BETTER = "Find a better move for {side}."
    CHECKING = "Checking {move}…"
    UNCHECKED = "The move could not be checked."
    RIGHT = "{move} is right. Keep going."
    WRONG = "{move} is not the move."
    NOT_ENOUGH = "{move} is not good enough."
    SAME_AGAIN = "{move} is the move that was played."
    HINT_PIECE = "Move the {man}."
    HINT_MOVE = "Play {move}."
    SHOWING = "Here is the solution…"
    SHOWN = "That was the solution."
    SOLVED = "Solved!"
    SOLVED_WITH_HINT = "Solved, with a hint."
    SOLVED_AFTER_ERROR = "Solved, after a wrong move."


RIGHT_EVENTS = (Event.RIGHT, Event.SOLVED, Event.SOLVED_WITH_HINT, Event.SOLVED_AFTER_ERROR)
WRONG_EVENTS = (Event.WRONG, Event.NOT_ENOUGH, Event.SAME_AGAIN)


@dataclass(frozen=True)
class Feedback:
    """What has just happened in `board`, and to which move. `verdict` is the analyst's, if it was asked."""

    event: Event
    board: chess.Board
    move: chess.Move | None = None
    verdict: ReviewedMove | None = None


def headline(feedback: Feedback, solver: chess.Color, notation: str = "letters") -> str:
    board, move, voice = feedback.board, feedback.move, Voice(solver, notation)
    names = {"move": voice.move(board, move), "man": man_on(board, move.from_square)} if move else {}
    return sentence(feedback.event.value.format(side=side_name(solver), **names), voice)


def advice(feedback: Feedback, played: str = "", notation: str = "letters") -> str:
    """`played` is the mistake that is being put right, such as "12… Nf6"."""
    match feedback.event:
        case Event.FIND_BEST | Event.FIND_BETTER if played:
            return f"In your game you played {played} here."
        case Event.SAME_AGAIN:
            return "Look for another."
        case Event.WRONG | Event.NOT_ENOUGH:
            return (
                refutation(feedback.verdict, notation) if feedback.verdict else ""
            ) or "Try something else."
    return ""


def acceptance(verdict: ReviewedMove, notation: str = "letters") -> str:
    san = Voice(notation=notation).move(verdict.board, verdict.move)
    return (
        f"Yes: {san} is the best move."
        if verdict.before.prefers(verdict.move)
        else f"Yes: {san} is good too."
    )
