"""How a try at an exercise stands, shown on its box and by the round sign in it."""

import chess

from app.browser.dom import Element, fill, set_attribute
from app.controllers.board.exercise import ExerciseController
from app.drawing.sprite import icon, piece_image
from app.wording.exercises import RIGHT_EVENTS, WRONG_EVENTS

_ICONS = {"right": "tick", "wrong": "close"}


def draw_standing(box: Element, sign: Element, attempt: ExerciseController | None, side: chess.Color) -> None:
    """Until a move is right or wrong, the sign is the king of `side`."""
    event = attempt.feedback.event if attempt else None
    mood = "right" if event in RIGHT_EVENTS else "wrong" if event in WRONG_EVENTS else ""
    fill(sign, icon(_ICONS[mood]) if mood else piece_image(chess.Piece(chess.KING, side)))
    set_attribute(sign, "data-mood", mood)
    set_attribute(box, "data-finished", bool(attempt and attempt.is_finished))
    set_attribute(box, "data-solved", bool(attempt and attempt.is_solved))
