"""Finds what the analysis board should show: what it was handed, a link, a game or an earlier analysis."""

from collections.abc import Callable

import chess
import chess.pgn

from app.controllers.services import Services
from app.game.tree import MoveTree
from app.library.drafts import Draft, Drafts
from app.library.library import HelpRefusedError
from app.library.saving_analyses import attach
from app.pgn import Reading
from app.pgn.convert import to_pgn_in_slices
from app.review import is_reviewed, load_review
from app.wording.annotate import annotate


async def find_draft(
    services: Services,
    drafts: Drafts,
    source: chess.Board | chess.pgn.Game | Reading | str,
    ply: int | None = None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> Draft:
    """A text is the id of an analysis or a game. What cannot be opened is reported, and the last analysis
    stays on the board."""
    match source:
        case chess.Board():
            return _at_ply(chess.pgn.Game.from_board(source), len(source.move_stack))
        case chess.pgn.Game():
            return _at_ply(source, ply)
        case Reading():
            draft = _from_link(services, source)
        case _:
            draft = await drafts.load_in_slices(source)
            if source and draft is None:
                draft = await _from_library(services, source, ply, on_progress)
    return draft or await drafts.load_in_slices(drafts.last_id) or Draft(MoveTree())


def _from_link(services: Services, reading: Reading) -> Draft | None:
    if reading.problems or not reading.games:
        lead = "Part of this link could not be read." if reading.games else "This link cannot be opened."
        services.say(f"{lead} {' '.join(map(str, reading.problems[:1]))}", seconds=30)
    if len(reading.games) > 1:
        services.say(
            f"This link holds {len(reading.games)} games, and the first is shown. Import it to see all."
        )
    return _at_ply(reading.games[0]) if reading.games else None


async def _from_library(
    services: Services, id: str, ply: int | None, on_progress: Callable[[float], object]
) -> Draft | None:
    library = services.library
    if (game := await library.load(id)) is None:
        services.say("That game is not in this profile's library.")
        return None
    try:
        if library.grant_help(game):
            services.say("This game is not over, so analysing it makes it unrated.")
    except HelpRefusedError as refusal:
        services.say(str(refusal))
        return None
    tree = services.opened.just_read.pop(id, None) or await to_pgn_in_slices(game, on_progress)
    if is_reviewed(game):
        annotate(tree, load_review(game))
    draft = _at_ply(tree, ply)
    attach(draft, game)
    if (side := library.identity.side(game)) is not None:
        draft.bottom = side
    return draft


def _at_ply(game: chess.pgn.Game, ply: int | None = None) -> Draft:
    """By default at the end, but a chapter at its start. A bare position is seen from the side to move."""
    tree = MoveTree(game, [0] * (ply or 0))
    if ply is None and not (tree.is_large or "ChapterName" in game.headers):
        tree.seek(len(tree.line))
    usual = tree.game.turn() if "FEN" in game.headers else chess.WHITE
    return Draft(
        tree, {"white": chess.WHITE, "black": chess.BLACK}.get(game.headers.get("Orientation", ""), usual)
    )
