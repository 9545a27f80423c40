"""Counts, days and results, as every screen writes them."""

from datetime import datetime

import chess

from app.game.result import Result

_SCORES = {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def day_of(time: float) -> str:
    day = datetime.fromtimestamp(time)
    return f"{day.day} {day:%b} {day.year}"


def score_text(score: str) -> str:
    """From the score as PGN writes it. Empty for an unfinished game."""
    return _SCORES.get(score, "")


def outcome_for(result: Result | None, color: chess.Color | None) -> str:
    """One of "won", "drawn" and "lost". Empty without a result, or without a side."""
    if result is None or color is None:
        return ""
    return "drawn" if result.winner is None else "won" if result.winner == color else "lost"
