"""What is asked and answered about a threat, or about the safety of a move."""

import chess

from app.core.positions import Moves, after, side_name
from app.reasons.reason import Tactic
from app.reasons.tactics import achievement
from app.reasons.voice import Voice, sentence
from app.wording.exercises import WRONG_EVENTS, Event, Feedback, headline


class DangerWords:
    """`lead_in` is the reader's own move, or the opponent's and then a pass."""

    def __init__(self, start: chess.Board, lead_in: Moves, danger: Tactic | None, notation: str) -> None:
        self._position, self._danger, self._is_threat = after(start, lead_in), danger, not lead_in[-1]
        self._voice = Voice(not self._position.turn, notation)
        self._move = self._voice.move(start, lead_in[0])
        self.denial = "No threat" if self._is_threat else "It is safe"

    def standing(self, feedback: Feedback) -> tuple[str, str]:
        """A headline, and a line under it."""
        side = side_name(self._position.turn)
        if feedback.event in (Event.ABOUT_TO_START, Event.FIND_BETTER):
            if self._is_threat:
                return f"After {self._move}, what is the threat?", f"If there is one, play it for {side}."
            return f"Is {self._move} safe?", f"If it is not, punish it for {side}."
        if feedback.event in WRONG_EVENTS:
            if not feedback.move:
                return "There is a danger.", f"Look at every check and capture that {side} has."
            return sentence(f"{self._voice.move(feedback.board, feedback.move)} is not it.", self._voice), ""
        if feedback.event is Event.CHECKING and not feedback.move:
            return "Checking…", ""
        return headline(feedback, self._position.turn, self._voice.notation), ""

    def answer(self) -> tuple[str, str]:
        """A title, and a sentence."""
        if (danger := self._danger) is None:
            text = (
                "After {}, nothing is threatened at once."
                if self._is_threat
                else "No reply to {} wins anything."
            )
            return self.denial, sentence(text.format(self._move), self._voice)
        blow = self._voice.move(self._position, danger.moves[0])
        text = sentence(f"{blow} {achievement(self._position, danger, self._voice)}.", self._voice)
        return "The threat" if self._is_threat else "It is not safe", text
