"""Digesting a reviewed game, once: its mistakes become drills, and its accuracy is kept for lists."""

import asyncio
from dataclasses import dataclass

import chess

from app.game.game import Game
from app.library.library import Library
from app.review import ReviewError, load_review
from app.store.game_record import Summary
from app.store.profiles import Profile
from app.train.drills_from_reviews import drills_of
from app.train.repeats import Repeats

_DERIVED = "digests"
_RULES = 2  # a digest made by other rules is made again
_GAMES_AT_ONCE = 5
_NO_ROOM = "Storage is nearly full, so no new drills are made. Download a backup, and delete some games."


@dataclass(frozen=True)
class Digest:
    """Of the person's side `color`, in the game as it was at `saved`."""

    saved: float
    color: chess.Color | None
    accuracy: float | None


def digests(profile: Profile) -> dict[str, Digest]:
    """By game id, once `undigested` or `accuracies` has loaded them. Deleted games may be among them."""
    return {id: Digest(*value[:3]) for id, value in profile.derived(_DERIVED).loaded.items()}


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
    return [
        game
        for game in reviewed
        if (kept := known.get(game.id, []))[:2] != [game.saved, sides[game.id]] or kept[3:] != [_RULES]
    ]


async def digest_library(library: Library, most: int | None = None) -> None:
    """Bring the drills up to date with the games, the newest first, and with whose they are."""
    await library.profile.load()
    await _drop_others_drills(library)
    stale = (await undigested(library))[:most]
    for start in range(0, len(stale), _GAMES_AT_ONCE):
        if not await library.make_room():
            library.store.records.report(_NO_ROOM)
            return
        found = {}
        for summary in stale[start : start + _GAMES_AT_ONCE]:
            if game := await library.load(summary.id):
                found[game.id] = [summary.saved, library.identity.side(game), _digest(library, game), _RULES]
            await asyncio.sleep(0)
        await library.profile.derived(_DERIVED).update(found)
        library.digested.emit()


async def _drop_others_drills(library: Library) -> None:
    """A drill outlives its game, but not the news that the mistake was someone else's."""
    games, repeats = await library.index(), Repeats(library.profile)
    owners = library.identity.sides_of(games)
    sides = {
        game.id: library.identity.drilled_sides(game) if owners[game.id] is None else (owners[game.id],)
        for game in games
    }
    drills = repeats.origins().items()
    repeats.remove([id for id, each in drills if each.solver not in sides.get(each.game_id, chess.COLORS)])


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
    return None if color is None else review.accuracy(color)
