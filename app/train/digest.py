"""What the progress page needs of each game, kept so that a library is read only once.

Digesting a reviewed game is also what turns its mistakes into drills.
"""

import asyncio
import dataclasses
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import chess

from app.game.game import Game
from app.library.library import Library
from app.openings.data import OpeningData
from app.openings.names import OpeningNames
from app.review import ReviewError, is_reviewed, load_review
from app.store.game_record import Summary
from app.store.profiles import Profile
from app.store.space import has_room
from app.train.drills_from_reviews import drills_of
from app.train.repeats import Repeats

_DERIVED = "game-digests"
_GAMES_AT_ONCE = 5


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
    """By game id. Deleted games may be among them. `undigested` loads them."""
    return {id: _digest(id, value) for id, value in profile.derived(_DERIVED).loaded.items()}


async def accuracies(profile: Profile) -> dict[str, tuple[float, float]]:
    """By game id: when the game was saved, and the person's accuracy in it then."""
    await profile.derived(_DERIVED).all()
    return {
        id: (each.saved, each.accuracy) for id, each in digests(profile).items() if each.accuracy is not None
    }


async def undigested(library: Library, *, reviewed_only: bool = False) -> list[Summary]:
    """The games that have changed since they were digested, or changed hands."""
    await library.profile.derived(_DERIVED).all()
    known, index = digests(library.profile), await library.index()
    sides, stale = library.identity.sides_of(index), []
    for summary in index:
        color, digest = sides[summary.id], known.get(summary.id)
        matters = summary.is_reviewed or (color is not None and summary.result and not reviewed_only)
        if matters and (digest is None or (digest.saved, digest.color) != (summary.saved, color)):
            stale.append(summary)
    return stale


async def digest_library(
    library: Library,
    openings: OpeningData,
    *,
    reviewed_only: bool = False,
    on_progress: Callable[[float], object] = lambda share: None,
) -> None:
    """Bring the drills and the figures up to date with the games and with whose they are."""
    await _drop_others_drills(library)
    stale = await undigested(library, reviewed_only=reviewed_only)
    for start in range(0, len(stale), _GAMES_AT_ONCE):
        on_progress(start / len(stale))
        names, found = await openings.names_if_there(), {}
        for summary in stale[start : start + _GAMES_AT_ONCE]:
            if game := await library.load(summary.id):
                found[game.id] = list(dataclasses.astuple(_digest_game(library, game, summary.saved, names)))
        await library.profile.derived(_DERIVED).update(found)
        await asyncio.sleep(0)


async def _drop_others_drills(library: Library) -> None:
    """A drill outlives its game, but not the news that the mistake was someone else's."""
    repeats, games = Repeats(library.profile), {game.id: game for game in await library.index()}
    drills = [(card, games.get(card.origin.game_id)) for card in repeats.cards().values() if card.origin]
    sides = {game.id: library.identity.drilled_sides(game) for game in {game for _, game in drills} if game}
    repeats.remove([card.puzzle.id for card, game in drills if game and card.solver not in sides[game.id]])


def _digest_game(library: Library, game: Game, saved: float, names: OpeningNames | None) -> Digest:
    profile, color, drilled = (
        library.profile,
        library.identity.side(game),
        library.identity.drilled_sides(game),
    )
    opening = None if color is None or names is None else names.of_game(game.board)
    digest = Digest(saved, color, is_reviewed(game), opening.family if opening else "")
    try:
        review = load_review(game) if drilled and digest.is_reviewed else None
    except ReviewError:
        review = None
    if review is None or not review.is_complete:
        return digest
    if has_room(library.store.records):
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
