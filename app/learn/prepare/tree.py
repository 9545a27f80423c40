"""An opponent's games with one colour, by position, so that transpositions meet."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import chess

from app.core.positions import Moves, after
from app.core.slices import in_slices
from app.learn.prepare.opponents import PLIES
from app.learn.repertoire.book import START, Key, key_of
from app.library.opening_names import parse_move
from app.openings.table import Continuation, most_played_first

_Game = list[str]  # its score, and then its moves


@dataclass
class Node:
    """`line` is the first way there that was found."""

    line: Moves
    scores: dict[chess.Move, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def continuations(self) -> list[Continuation]:
        return most_played_first(
            Continuation(move, counts.total(), counts["1-0"], counts["1/2-1/2"], counts["0-1"])
            for move, counts in self.scores.items()
        )


class GameTree:
    """It grows by one ply at a time, and plays each move once for all the games that have it."""

    def __init__(self, games: Iterable[str], color: chess.Color) -> None:
        self.color = color
        self.plies = 0  # the positions before so many are counted
        self.nodes: dict[Key, Node] = {}
        self._edge: dict[Key, tuple[chess.Board, Moves, list[_Game]]] = {
            START: (chess.Board(), (), [game.split() for game in games])
        }
        self._steps: Iterator[None] = iter(())
        self._growing = asyncio.Lock()

    @property
    def is_whole(self) -> bool:
        return self.plies >= PLIES

    def continuations(self, board: chess.Board) -> list[Continuation]:
        node = self.nodes.get(key_of(board))
        return node.continuations if node else []

    async def grow_past(self, ply: int) -> None:
        """If it is cancelled, the next call goes on where it stopped."""
        async with self._growing:
            while self.plies <= min(ply, PLIES - 1):
                plies = self.plies
                async for _ in in_slices(self._steps):
                    pass
                if plies == self.plies:
                    self._steps = self._grow()

    def _grow(self) -> Iterator[None]:
        edge: dict[Key, tuple[chess.Board, Moves, list[_Game]]] = {}
        for key, (board, line, games) in self._edge.items():
            by_move = defaultdict(list)
            for game in games:
                if len(game) > self.plies + 1:
                    by_move[game[self.plies + 1]].append(game)
            for text, followers in by_move.items():
                try:
                    move = parse_move(board, text)
                except ValueError:
                    continue
                if not move or (text == move.uci() and not board.is_legal(move)):
                    continue
                self.nodes.setdefault(key, Node(line)).scores[move].update(game[0] for game in followers)
                later = after(board, [move])
                edge.setdefault(key_of(later), (later, (*line, move), []))[2].extend(followers)
            yield
        self._edge = edge
        self.plies += 1
