"""The figures of the progress page."""

from collections import Counter
from dataclasses import dataclass

import chess

from app.store.game_record import Summary
from app.store.profiles import Profile
from app.train.digest import digests
from app.wording.themes import THEMES


@dataclass
class OpeningRecord:
    name: str
    color: chess.Color
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Progress:
    """Over the profile's own games that are in its library and have been digested."""

    def __init__(self, profile: Profile, index: list[Summary]) -> None:
        self.accuracies: list[tuple[float, float]] = []  # when each reviewed game began, oldest first
        self.phases: Counter[str] = Counter()
        self.themes: Counter[str] = Counter()  # only those that there are puzzles on
        openings: dict[tuple[str, chess.Color], OpeningRecord] = {}
        known = digests(profile)
        for summary in reversed(index):
            digest = known.get(summary.id)
            if digest is None or digest.color is None:
                continue
            if digest.accuracy is not None:
                self.accuracies.append((summary.started, digest.accuracy))
            self.phases.update(digest.phases)
            for theme, count in digest.themes.items():
                if trained := nearest_theme(theme):
                    self.themes[trained] += count
            if summary.result and digest.opening:
                key = (digest.opening, digest.color)
                record, winner = openings.setdefault(key, OpeningRecord(*key)), summary.result.winner
                record.wins += winner == digest.color
                record.draws += winner is None
                record.losses += winner == (not digest.color)
        self.openings = sorted(openings.values(), key=lambda record: (-record.games, record.name))


def nearest_theme(theme: str) -> str | None:
    """The one of `THEMES` that trains the same skill."""
    if theme in THEMES:
        return theme
    if theme.startswith("mateIn"):
        return "mateIn3"
    if theme.endswith("Mate"):
        return "mateIn2"
    return "discoveredAttack" if theme == "doubleCheck" else None
