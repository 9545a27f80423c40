"""Finds what the analysis board should show: what it was handed, a link, a game or an earlier analysis."""

import chess
import chess.pgn

from app.game.game import Game
from app.game.tree import MoveTree
from app.pgn import parse_link
from app.pgn.convert import to_pgn
from app.review import is_reviewed, load_review
from app.review.annotate import annotate
from app.store.drafts import Draft, Drafts
from app.ui.context import App
from app.ui.kit.notices import toast
from app.ui.viewpoint import viewpoint


def find_draft(app: App, drafts: Drafts, argument: str, carried: object) -> Draft:
    """What cannot be opened is reported, and the last analysis stays on the board."""
    return _asked_for(app, drafts, argument, carried) or drafts.last() or Draft(MoveTree())


def _asked_for(app: App, drafts: Drafts, argument: str, carried: object) -> Draft | None:
    if isinstance(carried, chess.Board):
        return _at_ply(chess.pgn.Game.from_board(carried), len(carried.move_stack))
    if isinstance(carried, chess.pgn.Game):
        return _at_ply(carried)
    if reading := parse_link(f"#{argument}"):
        if reading.problems or not reading.games:
            lead = "Part of this link could not be read." if reading.games else "This link cannot be opened."
            toast(f"{lead} {' '.join(map(str, reading.problems[:1]))}", seconds=30)
        if len(reading.games) > 1:
            toast(
                f"This link holds {len(reading.games)} games, and the first is shown. Import it to see all."
            )
        return _at_ply(reading.games[0]) if reading.games else None
    if not argument:
        return None
    id, _, ply = argument.partition("/")
    if draft := drafts.load(id):
        return draft
    if game := app.profile.library.load(id):
        draft = _at_ply(_with_review(game), int(ply[:6]) if ply.isdecimal() else None)
        draft.bottom = viewpoint(game, app.profile) is not chess.BLACK
        return draft
    toast("That game is not in this profile's library.")
    return None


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
        tree.to_end()
    return Draft(tree, bottom=tree.game.turn() if "FEN" in game.headers else chess.WHITE)
