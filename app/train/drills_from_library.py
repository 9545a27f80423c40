"""Each reviewed game is gone through once: its mistakes become drills, and its accuracy is kept."""

import asyncio
from collections.abc import AsyncIterator, Sequence

import chess

from app.game.game import Game
from app.library.library import Library
from app.library.per_game import PerGame
from app.review import ReviewError, load_review
from app.store.game_record import Summary
from app.train.drills_from_reviews import drills_of
from app.train.repeats import Repeats

_GAMES_AT_ONCE = 5
_NO_ROOM = "Storage is nearly full, so no new drills are made. Download a backup, and delete some games."


def _kept(library: Library, games: Sequence[Summary]) -> PerGame:
    sides = library.identity.sides_of(games)
    return PerGame(library, "digests", 2, lambda game: (game.saved, sides[game.id]))


async def accuracies(library: Library, games: Sequence[Summary]) -> dict[str, float]:
    """The person's, by game id, as far as they have been worked out."""
    reviewed = [game for game in games if game.is_reviewed]
    known = await _kept(library, reviewed).known(reviewed)
    return {id: accuracy for id, accuracy in known.items() if accuracy is not None}


async def make_drills(library: Library, most: int | None = None) -> None:
    """Bring the drills up to date with the games, or so many of the newest, and with whose they are."""

    async def work(ids: list[str]) -> AsyncIterator[tuple[str, float | None]]:
        for id in ids:
            if game := await library.load(id):
                yield id, _go_through(library, game)
            await asyncio.sleep(0)

    await library.profile.load()
    await _drop_others_drills(library)
    reviewed = [game for game in await library.index() if game.is_reviewed]
    kept = _kept(library, reviewed)
    known = await kept.known(reviewed)
    stale = [game for game in reviewed if game.id not in known][:most]
    for start in range(0, len(stale), _GAMES_AT_ONCE):
        if not await library.make_room():
            library.store.records.report(_NO_ROOM)
            return
        async for _ in kept.refresh(stale[start : start + _GAMES_AT_ONCE], work, _GAMES_AT_ONCE):
            pass
        library.drills_made.emit()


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


def _go_through(library: Library, game: Game) -> float | None:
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
