"""What people play where an error was made, from the model of human moves."""

from dataclasses import replace

from app.core.positions import continued
from app.game.game import Game
from app.review.evaluation import Instinct
from app.review.review import Review
from app.uci.interface import AskOdds

_USUAL_RATING = 1200
_LAST_MOVES = 2  # that the model looks at


async def add_instincts(game: Game, review: Review, ask: AskOdds) -> None:
    """For each error that a person made, at that person's rating. Raises `EngineError`."""
    for move in review.moves():
        player = game.player(move.color)
        if not move.grade.is_error or move.before.instinct or player.level:
            continue
        start, rating = max(0, move.ply - 1 - _LAST_MOVES), player.rating or _USUAL_RATING
        board = continued(review.positions[start], review.played[start : move.ply - 1])
        if odds := await ask(board, rating):
            instinct = Instinct(rating, round(100 * odds.get(move.best_line[0], 0)), next(iter(odds)))
            review.record(move.ply - 1, replace(move.before, instinct=instinct))
