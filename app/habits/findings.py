"""What is kept of a skimmed or reviewed game, for each side."""

from typing import Any, NamedTuple

from app.review.habits import Habit


class Moment(NamedTuple):
    """At the `ply`th move, counting from 1, the habit cost `loss` points of win%.

    `detail` is a man, a motif or a kind of ending. For a loss on time, `ply` is the game's last.
    """

    habit: Habit
    ply: int
    loss: int
    detail: str = ""
    circumstances: tuple[Habit, ...] = ()

    def shows(self, habit: Habit) -> bool:
        return habit is self.habit or habit in self.circumstances


class Slip(NamedTuple):
    """An inaccuracy or worse in the opening. The same move in the same position has the same `key`."""

    ply: int
    loss: int
    key: int


class Findings(NamedTuple):
    """`bold_ply` is a move that was sound although it left a piece under attack, or 0."""

    moments: tuple[Moment, ...] = ()
    slips: tuple[Slip, ...] = ()
    bold_ply: int = 0

    def points(self, moment: Moment) -> float:
        """However often a game changes hands, only one point can be lost in it. Its errors share that."""
        return moment.loss / max(100, sum(each.loss for each in self.moments))

    @classmethod
    def from_json(cls, data: Any) -> "Findings":
        """Raises `ValueError` or `TypeError` for other data."""
        moments, slips, bold_ply = data
        return cls(
            tuple(
                Moment(Habit(id), int(ply), int(loss), str(detail), tuple(map(Habit, circumstances)))
                for id, ply, loss, detail, circumstances in moments
            ),
            tuple(Slip(*map(int, slip)) for slip in slips),
            int(bold_ply),
        )


Sides = tuple[Findings, Findings]  # Black's and White's, so that a colour is the index
