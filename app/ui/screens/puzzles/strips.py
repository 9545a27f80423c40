"""Above the board, what is being solved. Below it, how the solver is doing."""

from app.browser.dom import Element, el
from app.train.history import History
from app.train.repeats import Card
from app.ui.kit.words import rating_change


def puzzle_strip(card: Card, *, is_daily: bool, is_repeat: bool, is_over: bool) -> Element:
    """The rating would give the answer's kind away, so it shows only afterwards."""
    puzzle = card.puzzle
    if card.origin:
        title, detail = "Your mistake", f"against {card.origin.opponent}"
    else:
        title = "Daily puzzle" if is_daily else f"Puzzle {puzzle.id}"
        rating = f"Rating ≈{puzzle.rating}, an estimate" if puzzle.is_mined else f"Rating {puzzle.rating}"
        detail = rating if is_over else ""
    return el(
        "div.puzzle-strip",
        el("strong", title),
        el("span.tag", "Repeat") if is_repeat else None,
        el("span.muted", detail),
    )


def solver_strip(history: History, change: int | None) -> Element:
    rating = history.rating
    return el(
        "div.puzzle-strip.solver-strip",
        el("span.muted", "Puzzle rating"),
        el("strong", str(rating), title="Provisional" if rating.is_provisional else None),
        None if change is None else rating_change(change),
        el("span.muted.streak", "Streak"),
        el("strong", str(history.streak)),
    )
