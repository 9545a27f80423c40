"""Whatever can take a side in a match."""

import random
import time
from dataclasses import dataclass
from typing import Protocol

import chess
from chess.engine import Limit

from app.ai import Opponent, Style
from app.engine.budget import Budget
from app.engine.notation import to_move
from app.uci.client import UciEngine

_MATE_SCORE = 30000


@dataclass(frozen=True)
class Reply:
    """`score` is in centipawns, for the side that moves."""

    move: chess.Move
    score: int


class Player(Protocol):
    async def new_game(self, seed: int) -> None: ...

    async def reply(self, board: chess.Board) -> Reply: ...


class UciPlayer:
    def __init__(self, engine: UciEngine, limit: Limit) -> None:
        self._engine = engine
        self._limit = limit

    async def new_game(self, seed: int) -> None:
        await self._engine.new_game()

    async def reply(self, board: chess.Board) -> Reply:
        result = await self._engine.search(board, self._limit)
        if result.move is None:
            raise RuntimeError(f"{self._engine.name} gave no legal move in {board.fen()}")
        score = result.lines[0].score.relative.score(mate_score=_MATE_SCORE) if result.lines else 0
        return Reply(result.move, score)


class LevelPlayer:
    """A level in this very process, without its book or a clock: the seed decides the whole game."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._rng = random.Random()
        self._opponent = Opponent(time.perf_counter, self._rng)

    async def new_game(self, seed: int) -> None:
        self._rng.seed(seed)
        self._opponent.forget()

    async def reply(self, board: chess.Board) -> Reply:
        thinking = self._opponent.think(board, self._style, Budget())
        move = to_move(thinking.finish().move, chess960=board.chess960)
        return Reply(move, thinking.candidates[0].score)
