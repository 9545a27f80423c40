"""The terms of a game on Lichess, and which of them its Board API allows."""

from dataclasses import dataclass

from app.game.clock import UNTIMED, TimeControl
from app.game.pace import Speed, speed_of

PLAYABLE_VARIANTS = ("standard", "chess960", "fromPosition")


@dataclass(frozen=True)
class Pace:
    """A clock, or `days` for each move. With neither, there is no limit."""

    minutes: float = 0
    increment: int = 0
    days: int = 0

    @property
    def is_real_time(self) -> bool:
        return bool(self.minutes or self.increment)

    @property
    def speed(self) -> str:
        if not self.is_real_time:
            return "correspondence"
        return "classical" if (speed := speed_of(self.control)) is Speed.SLOW else speed.value

    @property
    def control(self) -> TimeControl:
        return (
            TimeControl(self.minutes * 60 or self.increment, self.increment) if self.is_real_time else UNTIMED
        )

    @property
    def can_be_sought(self) -> bool:
        """Blitz needs a challenge."""
        return bool(self.days) or self.speed in ("rapid", "classical")

    def __str__(self) -> str:
        if self.is_real_time:
            return str(self.control)
        return (
            "No clock" if not self.days else "1 day a move" if self.days == 1 else f"{self.days} days a move"
        )


PACES = (
    *(Pace(3, 2), Pace(5, 0), Pace(5, 3), Pace(10, 0), Pace(10, 5), Pace(15, 10), Pace(30, 0), Pace(30, 20)),
    *(Pace(days=1), Pace(days=3), Pace(days=7)),
)


@dataclass(frozen=True)
class Wish:
    """`spread` is how far a stranger's rating may be from one's own, 0 for any. `color` is for challenges."""

    pace: Pace
    is_rated: bool = False
    spread: int = 0
    color: str = "random"

    def seek_form(self, own_rating: int) -> dict[str, str]:
        pace = self.pace
        form = (
            {"days": str(pace.days)}
            if pace.days
            else {"time": f"{pace.minutes:g}", "increment": str(pace.increment)}
        )
        if self.spread:
            form["ratingRange"] = (
                f"{max(400, own_rating - self.spread)}-{min(2900, own_rating + self.spread)}"
            )
        return {**form, "rated": str(self.is_rated).lower()}

    def challenge_form(self) -> dict[str, str]:
        pace = self.pace
        clock = {"clock.limit": f"{pace.minutes * 60:g}", "clock.increment": str(pace.increment)}
        form = {"days": str(pace.days)} if pace.days else {**clock, "keepAliveStream": "true"}
        return {**form, "rated": str(self.is_rated).lower(), "color": self.color}
