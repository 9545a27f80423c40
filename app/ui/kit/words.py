"""Counts, days and results, as every screen writes them."""

from datetime import datetime

from app.browser.dom import Element, el
from app.library.elo import signed

_SCORES = {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def day_of(time: float) -> str:
    day = datetime.fromtimestamp(time)
    return f"{day.day} {day:%b} {day.year}"


def score_text(score: str) -> str:
    """From the score as PGN writes it. Empty for an unfinished game."""
    return _SCORES.get(score, "")


def rating_change(change: int | None) -> Element | None:
    return None if change is None else el("span.change", signed(change), data_falls=change < 0)
