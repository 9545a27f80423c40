"""What people play where an error was made, from the model of human moves."""

from dataclasses import replace

from app.core.positions import continued
from app.game.game import Game
from app.review.evaluation import PeoplesChoice
from app.review.review import Review
from app.uci.interface import AskOdds

_USUAL_RATING = 1200
_LAST_MOVES = 2  # that the model looks at


async def add_peoples_choices(game: Game, review: Review, ask: AskOdds, own_rating: int) -> None:
    """For each error that a person made, at that person's rating. Raises `EngineError`.

    `own_rating` stands in for someone who played on this device before they had one.
    """
    for move in review.moves():
        player = game.player(move.color)
        if not move.grade.is_error or move.before.peoples_choice or player.level:
            continue
        start = max(0, move.ply - 1 - _LAST_MOVES)
        rating = player.rating or (own_rating if player.profile else _USUAL_RATING)
        board = continued(review.positions[start], review.played[start : move.ply - 1])
        if odds := await ask(board, rating):
            peoples_choice = PeoplesChoice(
                rating, round(100 * odds.get(move.best_line[0], 0)), next(iter(odds))
            )
            review.record(move.ply - 1, replace(move.before, peoples_choice=peoples_choice))
