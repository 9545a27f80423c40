"""Above the board: what is being solved."""

from app.browser.dom import Element, el
from app.train.repeats import Card


def puzzle_strip(card: Card, *, is_daily: bool, is_repeat: bool, is_over: bool) -> Element:
    """The rating would give the answer's kind away, so it shows only afterwards."""
    puzzle = card.puzzle
    if card.origin:
        title, detail = "Your mistake", f"against {card.origin.opponent}"
    else:
        title = "Daily puzzle" if is_daily else "Puzzle" if is_repeat else "Rated puzzle"
        rating = f"Rating ≈{puzzle.rating}, an estimate" if puzzle.is_mined else f"Rating {puzzle.rating}"
        detail = rating if is_over else ""
    return el(
        "div.puzzle-strip",
        el("strong", title),
        el("span.tag", "Repeat") if is_repeat else None,
        el("span.muted", detail),
        data_puzzle=puzzle.id,
    )
