"""Asking the computer for its move, and for its answer to a draw offer."""

import asyncio

import chess

from app.controllers.play.starting import SPARRING
from app.controllers.services import Services
from app.game.game import Game
from app.game.new_game import level_or_default
from app.levels import accepts_draw, reply_pause, search_limit, table_megabytes
from app.uci.interface import EngineError, Limit, Options

_DRAW_SEARCH = Limit(depth=8, time=0.5)


def _clock(game: Game, now: float) -> Limit | None:
    """A countdown per move is told to the engine as a clock, where it is the tighter limit."""
    left, control = game.time_to_flag(now), game.time_control
    if left is None:
        return None
    if left != game.time_left(game.board.turn, now):
        return Limit(white_clock=left, black_clock=left, remaining_moves=2)
    return Limit(white_clock=left, black_clock=left, white_inc=control.increment, black_inc=control.increment)


class Computer:
    """Cancel the task to drop an answer."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._own, self._stockfish = services.opponent, services.analyst
        self._now, self._rng = services.now, services.rng

    async def choose_move(self, game: Game) -> chess.Move:
        level, asked = level_or_default(game.player(game.board.turn).level), self._now()
        if SPARRING in game.extras:
            from app.controllers.play.sparring import usual_move  # the first move does not need it

            if move := await usual_move(self._services, game):
                await asyncio.sleep(reply_pause(level, self._rng, game.time_to_flag(asked), 0))
                return move
        odds = {} if level.uses_stockfish else await self._own.move_odds(game.board, level.rating)
        doubt = 1 - max(odds.values(), default=0.5)
        pause = reply_pause(level, self._rng, game.time_to_flag(asked), doubt)
        limit = search_limit(level, _clock(game, asked))
        if level.uses_stockfish:
            result = await self._stockfish.search(game.board, limit)
        else:
            options: Options = {"Level": level.id, "OwnBook": True, "Hash": table_megabytes(level)}
            result = await self._own.search(game.board, limit, options=options)
        if result.move is None:
            raise EngineError("The engine gave no legal move.")
        # The search counts towards the pause; min() guards against a system clock that is set back.
        await asyncio.sleep(min(pause, pause - (self._now() - asked)))
        return result.move

    async def accepts_draw(self, game: Game, color: chess.Color) -> bool:
        result = await self._own.search(game.board, _DRAW_SEARCH, options={"Level": "max", "OwnBook": False})
        return bool(result.lines) and accepts_draw(result.lines[0].score.pov(color), game.board)
