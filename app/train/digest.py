"""What the progress page needs of each game, kept so that a library is read only once.

Digesting a reviewed game is also what turns its mistakes into drills.
"""

import dataclasses
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import chess

from app.game.game import Game
from app.openings.names import OpeningNames
from app.review import ReviewError, is_reviewed, load_review
from app.review.stored import REVIEW_EXTRA
from app.store.game_record import Summary
from app.store.profiles import Profile
from app.train.drills import drills_of
from app.train.entries import read_entries
from app.train.ownership import drilled_colors, own_color
from app.train.repeats import Repeats

_DOCUMENT = "game-digests"


@dataclass(frozen=True)
class Digest:
    """Of the side `color`, in the game as it was at `saved`. Without a review, `accuracy` is None.

    `phases` and `themes` count the mistakes, misses and blunders.
    """

    saved: float
    color: chess.Color | None
    is_reviewed: bool
    opening: str = ""
    accuracy: float | None = None
    phases: dict[str, int] = field(default_factory=dict)
    themes: dict[str, int] = field(default_factory=dict)


def _digest(id: str, value: Any) -> Digest:
    saved, color, reviewed, opening, accuracy, *tallies = value
    phases, themes = ({name: int(count) for name, count in tally.items()} for tally in tallies)
    return Digest(
        float(saved),
        color,
        bool(reviewed),
        str(opening),
        None if accuracy is None else float(accuracy),
        phases,
        themes,
    )


def digests(profile: Profile) -> dict[str, Digest]:
    """By game id. Deleted games may be among them."""
    return read_entries(profile.document(_DOCUMENT), _digest)


def undigested(profile: Profile, *, reviewed_only: bool = False) -> list[Summary]:
    """The games that have changed since they were digested, or changed hands."""
    known = digests(profile)
    stale = []
    for summary in profile.library.summaries():
        color, digest = own_color(summary, profile), known.get(summary.id)
        matters = REVIEW_EXTRA in summary.extras or (
            color is not None and summary.result and not reviewed_only
        )
        if matters and (digest is None or (digest.saved, digest.color) != (summary.saved, color)):
            stale.append(summary)
    return stale


def digest_games(profile: Profile, summaries: list[Summary], names: OpeningNames) -> None:
    found = {}
    for summary in summaries:
        if game := profile.library.load(summary.id):
            found[game.id] = list(dataclasses.astuple(_digest_game(profile, game, summary.saved, names)))
    if found:
        profile.document(_DOCUMENT).update(found)


def _digest_game(profile: Profile, game: Game, saved: float, names: OpeningNames) -> Digest:
    color, drilled = own_color(game, profile), drilled_colors(game, profile)
    opening = None if color is None else names.of_game(game.board)
    digest = Digest(saved, color, is_reviewed(game), opening.family if opening else "")
    try:
        review = load_review(game) if drilled and digest.is_reviewed else None
    except ReviewError:
        review = None
    if review is None or not review.is_complete:
        return digest
    Repeats(profile).add(drill for side in drilled for drill in drills_of(game, review, side))
    if color is None:
        return digest
    mistakes, accuracy = review.mistakes(color), review.accuracy(color)
    return dataclasses.replace(
        digest,
        accuracy=None if accuracy is None else round(accuracy, 1),
        phases=dict(Counter(mistake.phase.value for mistake in mistakes)),
        themes=dict(Counter(mistake.theme for mistake in mistakes if mistake.theme)),
    )
