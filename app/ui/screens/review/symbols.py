"""How a grade looks. Each has a symbol of its own, so that colour is never the only signal."""

from app.board import Badge
from app.browser.dom import Element, el
from app.review import Grade, ReviewedMove

_SYMBOLS = {
    Grade.BRILLIANT: "!!",
    Grade.GREAT: "!",
    Grade.BEST: "★",
    Grade.GOOD: "✓",
    Grade.BOOK: "≡",
    Grade.FORCED: "□",
    Grade.INACCURACY: "?!",
    Grade.MISTAKE: "?",
    Grade.MISS: "×",
    Grade.BLUNDER: "??",
}


def grade_symbol(grade: Grade) -> Element:
    is_marked = grade.is_error or grade.is_praise
    return el(
        f"span.grade.grade-{grade}",
        _SYMBOLS[grade],
        role="img",
        aria_label=grade,
        title=grade.title(),
        data_marked=is_marked,
    )


def grade_badge(move: ReviewedMove, grade: Grade | None = None) -> Badge:
    grade = grade or move.grade
    return Badge(move.move.to_square, _SYMBOLS[grade], f"grade-{grade}")
