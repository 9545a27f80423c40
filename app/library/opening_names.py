"""The opening of each game in a library, without loading the games."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

import chess

from app.core.slices import in_slices
from app.library.library import Library
from app.library.per_game import PerGame
from app.openings.data import OpeningData
from app.openings.names import OpeningNames
from app.openings.steps import is_uci
from app.store.game_record import Summary, first_moves

Named = tuple[str, str]  # the ECO code and the name

_PLIES = 40
_LONGEST_GAP = 8  # plies without a name, after which a game has left the book for good
_AT_ONCE = 400


def _kept(library: Library) -> PerGame:
    return PerGame(library, "opening-names", rules=1)


def _untagged(games: Sequence[Summary]) -> list[Summary]:
    return [game for game in games if game.plies and not game.opening]


def tagged_openings(games: Sequence[Summary]) -> dict[str, Named]:
    return {game.id: (game.eco, game.opening) for game in games if game.opening}


async def known_openings(library: Library, games: Sequence[Summary]) -> dict[str, Named]:
    """By id: those that a game's tags give, or that have been worked out."""
    worked_out = await _kept(library).known(_untagged(games))
    return tagged_openings(games) | {id: (eco, name) for id, (eco, name) in worked_out.items() if name}


async def name_openings(library: Library, data: OpeningData, games: Sequence[Summary]) -> bool:
    """Work out those that are missing, and say whether there were any. It can be broken off."""

    async def work(ids: list[str]) -> AsyncIterator[tuple[str, Named]]:
        if names := await data.names_if_there():
            async for (id, line), _ in in_slices(library.parts(ids, partial(first_moves, count=_PLIES))):
                yield id, _name(names, *line)

    return any([share async for share in _kept(library).refresh(_untagged(games), work, _AT_ONCE)])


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
    return chess.Move.from_uci(text) if is_uci(text) else board.parse_san(text)
