"""Digesting a reviewed game, once: its mistakes become drills, and its accuracy is kept for lists."""

import asyncio
from dataclasses import dataclass

import chess

from app.game.game import Game
from app.library.library import Library
from app.review import ReviewError, load_review
from app.store.game_record import Summary
from app.store.profiles import Profile
from app.store.space import has_room
from app.train.drills_from_reviews import drills_of
from app.train.repeats import Repeats

_DERIVED = "digests"
_GAMES_AT_ONCE = 5


@dataclass(frozen=True)
class Digest:
    """Of the person's side `color`, in the game as it was at `saved`."""

    saved: float
    color: chess.Color | None
    accuracy: float | None


def digests(profile: Profile) -> dict[str, Digest]:
    """By game id, once `undigested` or `accuracies` has loaded them. Deleted games may be among them."""
    return {id: Digest(*value) for id, value in profile.derived(_DERIVED).loaded.items()}


async def accuracies(profile: Profile) -> dict[str, tuple[float, float]]:
    """By game id: when the game was saved, and the person's accuracy in it then."""
    await profile.derived(_DERIVED).all()
    return {
        id: (each.saved, each.accuracy) for id, each in digests(profile).items() if each.accuracy is not None
    }


async def undigested(library: Library) -> list[Summary]:
    """The reviewed games that have changed since they were digested, or changed hands."""
    known = await library.profile.derived(_DERIVED).all()
    reviewed = [game for game in await library.index() if game.is_reviewed]
    sides = library.identity.sides_of(reviewed)
    return [game for game in reviewed if known.get(game.id, [])[:2] != [game.saved, sides[game.id]]]


async def digest_library(library: Library) -> None:
    """Bring the drills up to date with the games and with whose they are, while that leaves room to play."""
    await _drop_others_drills(library)
    stale = await undigested(library)
    for start in range(0, len(stale), _GAMES_AT_ONCE):
        if not has_room(library.store.records):
            return
        found = {}
        for summary in stale[start : start + _GAMES_AT_ONCE]:
            if game := await library.load(summary.id):
                found[game.id] = [summary.saved, library.identity.side(game), _digest(library, game)]
        await library.profile.derived(_DERIVED).update(found)
        await asyncio.sleep(0)


async def _drop_others_drills(library: Library) -> None:
    """A drill outlives its game, but not the news that the mistake was someone else's."""
    repeats, games = Repeats(library.profile), {game.id: game for game in await library.index()}
    drills = [(card, games.get(card.origin.game_id)) for card in repeats.cards().values() if card.origin]
    sides = {game.id: library.identity.drilled_sides(game) for game in {game for _, game in drills} if game}
    repeats.remove([card.puzzle.id for card, game in drills if game and card.solver not in sides[game.id]])


def _digest(library: Library, game: Game) -> float | None:
    """Make its drills, and give the person's accuracy."""
    color, drilled = library.identity.side(game), library.identity.drilled_sides(game)
    try:
        review = load_review(game) if drilled else None
    except ReviewError:
        review = None
    if review is None or not review.is_complete:
        return None
    Repeats(library.profile).add(drill for side in drilled for drill in drills_of(game, review, side))
    accuracy = None if color is None else review.accuracy(color)
    return None if accuracy is None else round(accuracy, 3)  # or 17.46 would show as 18%
