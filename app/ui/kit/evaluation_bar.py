"""The evaluation bar beside the board."""

import chess
from chess.engine import PovScore

from app.browser.dom import el, set_attribute, set_text
from app.core.scores import format_score, win_percent


class EvaluationBar:
    def __init__(self) -> None:
        self._label = el("span")
        self.element = el("div.evaluation-bar", self._label, role="img")
        self.show(None)

    def show(self, score: PovScore | None) -> None:
        """None: not known yet."""
        share = 50 if score is None else win_percent(score.white())
        if score is not None and score.is_mate():
            share = 100 if share > 50 else 0
        text = "" if score is None else format_score(score)
        self.element.style.setProperty("--white-share", f"{share:.1f}%")
        set_attribute(self.element, "data-leader", chess.COLOR_NAMES[share >= 50])
        set_attribute(self.element, "aria-label", f"Evaluation: {text or 'not known yet'}")
        set_text(self._label, text)
