"""A study or any PGN, brought into the repertoire of one side."""

from collections.abc import Sequence

import chess
import chess.pgn

from app.controllers.repertoire import add_to_repertoire
from app.controllers.services import Services
from app.core.slices import in_slices
from app.learn.course import titles_in
from app.learn.repertoire.book import key_of
from app.learn.repertoire.repertoire import MOST_PLIES, Repertoire, Steps, with_note
from app.learn.repertoire.trees import steps_in
from app.wording.repertoire import left_out


def _is_for(game: chess.pgn.Game, side: chess.Color) -> bool:
    return game.headers.get("Orientation", "").lower() != chess.COLOR_NAMES[not side]


async def import_lines(services: Services, side: chess.Color, games: Sequence[chess.pgn.Game]) -> None:
    """Tells the person what was added, and what was left out."""
    # Lichess marks every chapter for White until its author turns the board.
    is_unmarked = side == chess.BLACK and all(_is_for(game, chess.WHITE) for game in games)
    own = [game for game in games if is_unmarked or _is_for(game, side)]
    steps: Steps = {}
    async for (edge, step), _ in in_slices(each for game in own for each in steps_in(game, side)):
        steps[edge] = with_note(steps.get(edge, step), step.note)
    if own:
        add_to_repertoire(services, side, steps)
    reached = Repertoire(services.profile, side).book().arrivals
    causes = {
        "side": [game for game in games if game not in own],
        "start": [each for each in own if each.board().chess960 or key_of(each.board()) not in reached],
        "length": [game for game in own if game.end().ply() > MOST_PLIES],
    }
    for cause, chapters in causes.items():
        if titles := [titles_in(each.headers)[1] or f"Game {games.index(each) + 1}" for each in chapters]:
            services.say(left_out(cause, titles, side, MOST_PLIES // 2), seconds=None)
