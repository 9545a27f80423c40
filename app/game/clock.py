"""Time controls, and a stopwatch that works from timestamps, so that a hidden tab stays right."""

import math
from dataclasses import dataclass, field


@dataclass(frozen=True)
class TimeControl:
    """In seconds. An `initial` of 0 means no game clock, and a `per_move` of 0 no countdown per move."""

    initial: float = 0
    increment: float = 0
    per_move: float = 0

    def __bool__(self) -> bool:
        return bool(self.initial or self.per_move)

    def __str__(self) -> str:
        minutes = 0 if self.initial == self.increment < 60 else round(self.initial / 60, 2)
        parts = [f"{minutes:g}+{self.increment:g}"] if self.initial else []
        if self.per_move:
            parts.append(f"{self.per_move:g} s a move")
        return ", ".join(parts) or "No clock"


UNTIMED = TimeControl()
PRESETS = tuple(
    TimeControl(60 * minutes, plus) for minutes, plus in ((1, 0), (3, 2), (5, 3), (10, 0), (15, 10))
)


@dataclass
class Stopwatch:
    banked: float = 0
    running_since: float | None = None
    saved_running_at: float | None = field(default=None, compare=False)  # of one that was loaded

    def read(self, now: float) -> float:
        # max() guards against a system clock that is set back.
        return self.banked + (0 if self.running_since is None else max(0, now - self.running_since))

    def start(self, now: float) -> None:
        self.stop(now)
        self.running_since = now

    def stop(self, now: float) -> None:
        self.banked, self.running_since, self.saved_running_at = self.read(now), None, None

    def run_on(self) -> None:
        """If it was saved while running, the time since then counts: another tab has kept it going."""
        if self.saved_running_at is not None:
            self.start(self.saved_running_at)


def format_time(seconds: float, *, tenths: bool = False) -> str:
    """As "1:05:00", "3:07", or with tenths "0:09.4"."""
    # The millionth keeps a float just short of a tenth from losing it.
    whole, tenth = divmod(math.floor(max(0, seconds) * 10 + 1e-6), 10)
    hours, rest = divmod(whole, 3600)
    minutes, rest = divmod(rest, 60)
    text = f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
    return f"{text}.{tenth}" if tenths else text
