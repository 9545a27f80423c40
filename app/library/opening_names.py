"""The opening of each game in a library, without loading the games."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

import chess

from app.core.slices import in_slices
from app.library.library import Library
from app.openings.data import OpeningData
from app.openings.names import OpeningNames
from app.store.game_record import Summary, first_moves

Named = tuple[str, str]  # the ECO code and the name

_DERIVED = "opening-names"
_PLIES = 40
_LONGEST_GAP = 8  # plies without a name, after which a game has left the book for good
_AT_ONCE = 400


async def load_openings(library: Library) -> None:
    await library.profile.derived(_DERIVED).all()


def known_openings(library: Library, games: Sequence[Summary]) -> dict[str, Named]:
    """By id: those that a game's tags give, or that were worked out and have been loaded."""
    stored = library.profile.derived(_DERIVED).loaded
    found = {game.id: (game.eco, game.opening) for game in games if game.opening}
    worked_out = ((game.id, stored.get(game.id)) for game in games if not game.opening)
    return found | {id: (entry[1], entry[2]) for id, entry in worked_out if entry and entry[2]}


async def name_openings(library: Library, data: OpeningData) -> AsyncIterator[float]:
    """Work out those that are missing, yielding the share done now and then. It can be broken off."""
    derived = library.profile.derived(_DERIVED)
    stored = await derived.all()
    stale = {
        game.id: game.saved
        for game in await library.index()
        if game.plies and not game.opening and stored.get(game.id, [None])[0] != game.saved
    }
    yield 0
    if not stale or (names := await data.names_if_there()) is None:
        return
    ids = list(stale)
    for start in range(0, len(ids), _AT_ONCE):
        lines = library.skim(ids[start : start + _AT_ONCE], partial(first_moves, count=_PLIES))
        await derived.update(
            {id: [stale[id], *_name(names, *line)] async for (id, line), _ in in_slices(lines)}
        )
        yield min(1, (start + _AT_ONCE) / len(ids))


async def openings_of(library: Library, data: OpeningData) -> dict[str, Named]:
    """By id. The first call for a large library takes a while."""
    async for _ in name_openings(library, data):
        pass
    return known_openings(library, await library.index())


def _name(names: OpeningNames, board: chess.Board, moves: list[str]) -> Named:
    found, gap = names.at(board), 0
    for move in moves:
        try:
            board.push(parse_move(board, move))
        except ValueError:
            break
        opening = names.at(board)
        found, gap = opening or found, 0 if opening else gap + 1
        if gap == _LONGEST_GAP:
            break
    return (found.eco, found.name) if found else ("", "")


def parse_move(board: chess.Board, text: str) -> chess.Move:
    """One of `first_moves`. A stored move in UCI was checked when it was saved."""
    is_uci = (
        len(text) >= 4 and text[0].islower() and text[1].isdigit() and text[3].isdigit()
    ) or text == "0000"
    return chess.Move.from_uci(text) if is_uci else board.parse_san(text)
