"""Finds what the analysis board should show: what it was handed, a link, a game or an earlier analysis."""

import chess
import chess.pgn

from app.controllers.services import Services
from app.game.game import Game
from app.game.tree import MoveTree
from app.library.drafts import Draft, Drafts
from app.library.library import HelpRefusedError
from app.pgn import Reading
from app.pgn.convert import to_pgn
from app.review import is_reviewed, load_review
from app.wording.annotate import annotate


async def find_draft(
    services: Services,
    drafts: Drafts,
    source: chess.Board | chess.pgn.Game | Reading | str,
    ply: int | None = None,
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
            draft = drafts.load(source) or await _from_library(services, source, ply) if source else None
    return draft or drafts.last() or Draft(MoveTree())


def _from_link(services: Services, reading: Reading) -> Draft | None:
    if reading.problems or not reading.games:
        lead = "Part of this link could not be read." if reading.games else "This link cannot be opened."
        services.say(f"{lead} {' '.join(map(str, reading.problems[:1]))}", seconds=30)
    if len(reading.games) > 1:
        services.say(
            f"This link holds {len(reading.games)} games, and the first is shown. Import it to see all."
        )
    return _at_ply(reading.games[0]) if reading.games else None


async def _from_library(services: Services, id: str, ply: int | None) -> Draft | None:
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
    draft = _at_ply(_with_review(game), ply)
    draft.bottom = library.identity.side(game) is not chess.BLACK
    return draft


def _with_review(game: Game) -> chess.pgn.Game:
    """A new tree, so the library's game stays as it is."""
    tree = to_pgn(game)
    if is_reviewed(game):
        annotate(tree, load_review(game))
    return tree


def _at_ply(game: chess.pgn.Game, ply: int | None = None) -> Draft:
    """By default at the end. A bare position is seen from the side to move."""
    tree = MoveTree(game, [0] * (ply or 0))
    if ply is None:
        tree.seek(len(tree.line))
    return Draft(tree, bottom=tree.game.turn() if "FEN" in game.headers else chess.WHITE)
