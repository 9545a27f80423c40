"""From the analysis board into the library."""

import enum

from app.game.fingerprint import short_hash
from app.game.game import Game, Origin
from app.library.drafts import Draft
from app.library.library import Library
from app.pgn.convert import from_pgn
from app.pgn.writer import write_pgn_in_slices


class Saved(enum.Enum):
    ADDED = enum.auto()
    UPDATED = enum.auto()
    COPIED = enum.auto()
    KEPT_APART = enum.auto()  # as a copy, because another tab has changed the game


def attach(draft: Draft, game: Game) -> None:
    draft.game_id, draft.game_hash = game.id, short_hash(game.source)


async def save_analysis(library: Library, draft: Draft, *, as_copy: bool) -> tuple[Game, Saved]:
    """The moves of a game that was played, or is over, stay as they were: all others become variations."""
    old = await library.load(draft.game_id) if draft.game_id else None
    is_overtaken = old is not None and short_hash(old.source) != draft.game_hash
    is_update = old is not None and not (as_copy or is_overtaken)
    keeps_moves = is_update and old is not None and (old.result or old.origin is not Origin.IMPORTED)
    if old and keeps_moves:
        draft.tree.restore_main_line([ply.move for ply in old.plies])
    source = await write_pgn_in_slices(draft.tree.game)
    new = from_pgn(draft.tree.game, library.store.now(), source=source)
    if old and is_update:
        library.amend(old, lambda game: _update(game, new, keeps_moves=bool(keeps_moves)))
        game, saved = old, Saved.UPDATED
    elif old is None and (twin := await library.load(new.id)) and twin.source == source:
        game, saved = twin, Saved.UPDATED
    else:
        if old or await library.summary(new.id):
            new.id = library.store.new_id()
        if old:
            new.title = f"{old.title} (copy)" if old.title else "Copy"
        library.save(new)
        game, saved = new, Saved.ADDED if old is None else Saved.COPIED if as_copy else Saved.KEPT_APART
    attach(draft, game)
    return game, saved


def _update(game: Game, new: Game, *, keeps_moves: bool) -> None:
    game.source = new.source
    if not keeps_moves and game.board.move_stack != new.board.move_stack:
        game.take_over(new)
