"""The ten grades, and the marks that follow from scores alone."""

import enum

import chess.pgn
from chess.engine import Score

from app.core.scores import win_percent

# Points of win% lost.
INACCURACY_LOSS = 5
MISTAKE_LOSS = 10
BLUNDER_LOSS = 15
ACCEPTED_LOSS = 4

# Win% from which a side counts as winning: a little over two pawns.
WINNING = 70


class Grade(enum.StrEnum):
    BRILLIANT = "brilliant"
    GREAT = "great"
    BEST = "best"
    GOOD = "good"
    BOOK = "book"
    FORCED = "forced"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    MISS = "miss"
    BLUNDER = "blunder"

    @property
    def is_error(self) -> bool:
        return self is Grade.INACCURACY or self.is_serious

    @property
    def is_serious(self) -> bool:
        return self in (Grade.MISTAKE, Grade.MISS, Grade.BLUNDER)

    @property
    def is_praise(self) -> bool:
        return self in (Grade.BRILLIANT, Grade.GREAT)

    @property
    def nag(self) -> int | None:
        return _NAGS.get(self)


_NAGS = {
    Grade.BRILLIANT: chess.pgn.NAG_BRILLIANT_MOVE,
    Grade.GREAT: chess.pgn.NAG_GOOD_MOVE,
    Grade.FORCED: chess.pgn.NAG_FORCED_MOVE,
    Grade.INACCURACY: chess.pgn.NAG_DUBIOUS_MOVE,
    Grade.MISTAKE: chess.pgn.NAG_MISTAKE,
    Grade.MISS: chess.pgn.NAG_MISTAKE,  # PGN has no glyph for a miss
    Grade.BLUNDER: chess.pgn.NAG_BLUNDER,
}


def is_mating(score: Score) -> bool:
    return score.is_mate() and win_percent(score) > 50


def is_mated(score: Score) -> bool:
    return is_mating(-score)


def points_lost(before: Score, after: Score) -> float:
    """Both scores are the mover's. Negative when the second search thought better of his game."""
    return win_percent(before) - win_percent(after)


def error_between(before: Score, after: Score) -> Grade | None:
    """The inaccuracy, mistake or blunder that leads from one of the mover's scores to the other."""
    if is_mated(after) and not is_mated(before):
        return _mate_error(-before.score(mate_score=100_000))
    if is_mating(before) and not is_mating(after):
        return _mate_error(after.score(mate_score=100_000))
    loss = points_lost(before, after)
    if loss >= BLUNDER_LOSS:
        return Grade.BLUNDER
    if loss >= MISTAKE_LOSS:
        return Grade.MISTAKE
    return Grade.INACCURACY if loss >= INACCURACY_LOSS else None


def is_miss(earlier: Score, before: Score, after: Score) -> bool:
    """Whether the opponent's error, from `earlier` to `before`, offered a win that the reply let go.

    A reply that ends up worse than it was before the offer has done more than miss it.
    """
    offered = win_percent(earlier) < WINNING <= win_percent(before)
    return (
        offered
        and points_lost(before, earlier) >= MISTAKE_LOSS
        and points_lost(before, after) >= MISTAKE_LOSS
        and win_percent(after) < WINNING
        and points_lost(earlier, after) < MISTAKE_LOSS
    )


def _mate_error(lead: int) -> Grade:
    """A mate that comes or goes matters less, the further ahead the mating side is without it."""
    if lead > 999:
        return Grade.INACCURACY
    return Grade.MISTAKE if lead > 700 else Grade.BLUNDER
