"""From the analysis board into the library."""

import enum

from app.game.fingerprint import short_hash, site_id, source_tags
from app.game.game import Game
from app.game.tree import MoveTree
from app.library.details import Details
from app.library.drafts import Draft, Drafts
from app.library.library import Library
from app.pgn.convert import from_pgn, to_pgn
from app.pgn.writer import write_pgn_in_slices


class Saved(enum.Enum):
    ADDED = enum.auto()
    UPDATED = enum.auto()
    COPIED = enum.auto()
    KEPT_APART = enum.auto()  # as a copy, because another tab has changed the game


def attach(draft: Draft, game: Game) -> None:
    draft.game_id, draft.game_hash = game.id, short_hash(game.source)


async def save_analysis(library: Library, draft: Draft, *, as_copy: bool) -> tuple[Game, Saved]:
    """The moves of a game that was played, or is over, stay as they were: all others become variations.

    Only a game that was entered or came in a file can be mended.
    """
    old = await library.load(draft.game_id) if draft.game_id else None
    is_overtaken = old is not None and short_hash(old.source) != draft.game_hash
    is_update = old is not None and not (as_copy or is_overtaken)
    is_mended = draft.is_mended and old is not None and not site_id(source_tags(old.source))
    keeps_moves = is_update and old and (not old.origin.has_details or (old.result and not is_mended))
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
    draft.is_mended = False
    return game, saved


def _update(game: Game, new: Game, *, keeps_moves: bool) -> None:
    if game.origin.has_details:
        _take_details(game, new)
    game.source = new.source
    if not keeps_moves and game.board.move_stack != new.board.move_stack:
        game.take_over(new)


def _take_details(game: Game, new: Game) -> None:
    """Those that were changed. The game may have been renamed since its analysis began."""
    old, told = (Details.of(source_tags(each.source), None) for each in (game, new))
    if (old.white, old.white_rating) != (told.white, told.white_rating):
        game.white = new.white
    if (old.black, old.black_rating) != (told.black, told.black_rating):
        game.black = new.black
    if old.date != told.date and told.date:
        game.started = new.started
    if old.event != told.event:
        game.title = new.title
    if old.result != told.result and game.board.move_stack == new.board.move_stack:
        game.result = new.result


def details_of(library: Library, game: Game) -> Details:
    return Details.of(to_pgn(game).headers, library.identity.side(game))


def change_details(library: Library, drafts: Drafts, game: Game, old: Details, new: Details) -> None:
    """The game's analyses follow, so that saving one later does not bring the old details back."""

    def change(game: Game) -> None:
        tree, before = MoveTree(to_pgn(game)), short_hash(game.source)
        new.write_to(tree)
        _update(game, from_pgn(tree.game, game.started), keeps_moves=True)
        drafts.follow(game.id, before, short_hash(game.source), new.write_to)

    library.amend(game, change)
    state_side(library, game, old, new)


def state_side(library: Library, game: Game, old: Details, new: Details) -> None:
    """An answer that was left at "neither" says nothing about the names."""
    if new.side is not None or old.side is not None:
        library.identity.answer_side(game, new.side)
