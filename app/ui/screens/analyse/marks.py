"""A move's mark, such as ?!, in the colour that a review gives it."""

from chess.pgn import GameNode

from app.board import Badge
from app.browser.dom import Element, el
from app.game.tree import MOVE_MARKS

_GRADES = {"!!": "brilliant", "!": "great", "!?": "good", "?!": "inaccuracy", "?": "mistake", "??": "blunder"}


def _mark(node: GameNode) -> str:
    return next((MOVE_MARKS[nag] for nag in sorted(node.nags) if nag in MOVE_MARKS), "")


def with_mark(node: GameNode, text: str) -> list[Element | str]:
    """The text of a move, with its mark set off."""
    if not (mark := _mark(node)):
        return [text]
    before, _, after = text.partition(mark)
    return [before, el(f"span.grade.grade-{_GRADES[mark]}", mark, data_marked=True), after]


def mark_badges(node: GameNode) -> list[Badge]:
    mark = _mark(node)
    return [Badge(node.move.to_square, mark, f"grade-{_GRADES[mark]}")] if mark and node.move else []
