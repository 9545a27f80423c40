"""For a review: where the game left the player's repertoire."""

from collections.abc import Callable

from app.browser.dom import Element, el
from app.game.game import Game
from app.learn.repertoire.departure import departure_of
from app.learn.repertoire.repertoire import Repertoire
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button
from app.wording.repertoire import departure_text


def repertoire_note(app: App, game: Game, seek: Callable[[int], object]) -> Element | None:
    """None for other people's games, and with no repertoire for that colour."""
    if (side := app.library.identity.side(game)) is None:
        return None
    moves = [ply.move for ply in game.plies]
    if (left := departure_of(Repertoire(app.profile, side).book(), game.board.root(), moves)) is None:
        return None
    line = tuple(left.board.move_stack)
    is_reply = left.move is not None and left.board.turn != side
    to_prepare = routes.Repertoire(side, tuple(moves[: len(line) + is_reply]))
    return el(
        "div.repertoire-note",
        el("p", departure_text(left.board, left.move, left.prepared, side)),
        el(
            "div.row",
            button("Show", lambda: seek(len(line) + 1), icon="eye"),
            el("a.button", "Prepare an answer" if is_reply else "Open the repertoire", href=to_prepare.link),
        ),
    )
