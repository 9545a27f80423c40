"""A game in which the computer opens as an opponent does, and goes on as a person of their rating."""

from dataclasses import replace

import chess

from app.controllers.play.starting import SPARRING, make_current, new_game
from app.controllers.services import Services
from app.game.game import Game
from app.game.new_game import GameChoices
from app.learn.prepare.opponents import Opponent, Opponents
from app.levels import FREE_RATINGS, LEVELS, level_rated
from app.library.ratings import game_rating


def start_sparring(services: Services, opponent: Opponent, color: chess.Color, start: chess.Board) -> Game:
    """`color` is the opponent's. One whose rating is unknown is taken to be one's equal."""
    rating = opponent.rating or round(game_rating(services.profile).value)
    nearest = min(LEVELS, key=lambda level: abs(level.rating - rating))
    level = level_rated(rating) if rating in FREE_RATINGS else nearest
    game = new_game(services, GameChoices(level=level.id, color=chess.COLOR_NAMES[not color]), start)
    computer = replace(game.player(color), name=f"Computer (as {opponent.name})")
    game.white, game.black = (computer, game.black) if color else (game.white, computer)
    game.extras[SPARRING] = opponent.key
    make_current(services.library, game)
    return game


async def usual_move(services: Services, game: Game) -> chess.Move | None:
    """Each comes as often as the opponent played it. None once the game has left theirs."""
    await services.profile.load(Opponents.DOCUMENT)
    if (opponent := Opponents(services.profile).all().get(str(game.extras[SPARRING]))) is None:
        return None
    tree = services.opened.opponent_tree(opponent, game.board.turn)
    await tree.grow_past(game.board.ply())
    played = [] if game.board.is_repetition(2) else tree.continuations(game.board)
    return services.rng.choices(played, [each.games for each in played])[0].move if played else None
