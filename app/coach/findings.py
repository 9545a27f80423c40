"""What a coach keeps of one side of one game."""

from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

import chess

from app.coach.habit import Habit

_WHOLE_POINT = 100


class Moment(NamedTuple):
    """At the `ply`th move, counting from 1, the habit cost `loss` points of win%.

    Unless the move itself `is_error`, it only marks the place: the time ran out, or a lead melted away.
    """

    habit: Habit
    ply: int
    loss: int
    detail: str = ""
    is_error: bool = False


@dataclass(frozen=True)
class Findings:
    """Ratings are on Lichess's scale. `duration` is that of `pace.duration`, and `score` is 1, 0.5 or 0.

    `occasions` are the habits that had a chance to show: there is no endgame in a short game.
    """

    color: chess.Color
    score: float
    rating: int | None
    opponent_rating: int | None
    duration: int
    is_evaluated: bool
    accuracy: float | None
    opening: str
    occasions: tuple[Habit, ...]
    moments: tuple[Moment, ...]

    def cost(self, habit: Habit) -> float:
        """In points. However often a game changes hands, only one can be lost in it."""
        lost = sum(moment.loss for moment in self.moments if moment.habit is habit)
        return min(lost, _WHOLE_POINT) / _WHOLE_POINT

    def worst(self, habit: Habit) -> Moment | None:
        moments = (moment for moment in self.moments if moment.habit is habit)
        return max(moments, key=lambda moment: moment.loss, default=None)

    def to_json(self) -> list[Any]:
        return list(astuple(self))

    @classmethod
    def from_json(cls, data: Any) -> "Findings":
        """Raises `ValueError` or `TypeError` for other data."""
        color, score, rating, opponent, duration, is_evaluated, accuracy, opening, occasions, moments = data
        return cls(
            bool(color),
            float(score),
            None if rating is None else int(rating),
            None if opponent is None else int(opponent),
            int(duration),
            bool(is_evaluated),
            None if accuracy is None else float(accuracy),
            str(opening),
            tuple(map(Habit, occasions)),
            tuple(
                Moment(Habit(id), int(ply), int(loss), str(detail), bool(is_error))
                for id, ply, loss, detail, is_error in moments
            ),
        )
