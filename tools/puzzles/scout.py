"""Quick questions to our own engine and the model of human play, on one position of the compiled core."""

import math
from itertools import islice

import chess

from app.engine.core import INFINITE, MATE, Search, legal_moves
from app.engine.notation import set_up, to_move
from app.human.model import WEIGHTS, Model

_MOST_NODES = 40_000  # for one probe
_THREAT_DEPTH = 3
_WIN_CURVE = 0.00368208  # as in app/core/scores.py


class RunawayError(Exception):
    """A search took too long. The position is spoilt until the next `load`."""


def bar_below(score: int, gap: float) -> int:
    """The score that is `gap` points of win% worse."""
    chance = 1 / (1 + math.exp(-_WIN_CURVE * max(-1000, min(score, 1000)))) - gap / 100
    return round(math.log(chance / (1 - chance)) / _WIN_CURVE) if chance > 0.03 else -MATE


class Scout:
    """Moves are the engine's packed ones, and scores are centipawns for the side that moves."""

    def __init__(self) -> None:
        self._search = Search(4)
        self._search.take_care()
        self.position = self._search.position
        self._model = Model(WEIGHTS.read_bytes(), self.position)
        self._start = chess.Board()
        self.made: list[int] = []
        self.taken: list[int] = []  # the type of the piece that each of those took, or 0

    def load(self, board: chess.Board) -> None:
        self._start = board.copy(stack=1)
        set_up(self.position, board.copy(stack=False))
        self.made, self.taken = [], []
        self._search.prepare()

    def make(self, move: int) -> None:
        self.made.append(move)
        self.taken.append(self.position.victim(move))
        self.position.make(move)
        self._search.prepare()

    def unmake(self) -> None:
        self.taken.pop()
        self.position.unmake(self.made.pop())
        self._search.prepare()

    def board(self) -> chess.Board:
        board = self._start.copy()
        for move in self.made:
            board.push(to_move(move, chess960=False))
        return board

    def odds(self, rating: int) -> dict[int, float]:
        ours, theirs = (0, 0, *self.made)[-2:]
        self._model.look(theirs, ours, self.taken[-1] if theirs else 0, self._start.ply() + len(self.made))
        return self._model.odds(rating)

    def exceeds(self, move: int, depth: int, bar: int) -> bool:
        return self._probe(move, depth, bar, bar + 1) > bar

    def score(self, move: int, depth: int) -> int:
        return self._probe(move, depth, -INFINITE, INFINITE)

    def answer(self, move: int, depth: int) -> tuple[int, int]:
        """The other side's best answer to a move, or 0 if it has none, and its score for that side."""
        for shallower in range(2 + depth % 2, depth, 2):  # it fills the table with good moves to try first
            self.score(move, shallower)
        score = self.score(move, depth)
        return (*self._search.line(), 0)[1], -score

    def has_rival(self, best: int, depth: int, bar: int) -> bool:
        return any(move != best and self.exceeds(move, depth, bar) for move in self._captures_first())

    def moves_above(self, depth: int, bar: int, most: int) -> list[int]:
        return list(islice((move for move in self._captures_first() if self.exceeds(move, depth, bar)), most))

    def mates(self, move: int) -> bool:
        self.position.make(move)
        mates = bool(self.position.checkers) and not legal_moves(self.position)
        self.position.unmake(move)
        return mates

    def faces_forcing_moves(self) -> bool:
        """Whether the side to move could be checked, or a piece of it taken, if it passed."""
        position = self.position
        if position.checkers:
            return True
        position.make_null()
        moves = legal_moves(position)
        found = any(map(position.gives_direct_check, moves)) or any(
            position.victim(m) > chess.PAWN for m in moves
        )
        position.unmake_null()
        return found

    def is_threatened(self, bar: int) -> bool:
        """Whether a check or a capture would leave the side to move below `bar`, if it passed."""
        position = self.position
        if position.checkers:
            return True
        position.make_null()
        forcing = [
            move
            for move in legal_moves(position)
            if position.victim(move) or position.gives_direct_check(move)
        ]
        found = any(self.exceeds(move, _THREAT_DEPTH, -bar) for move in forcing)
        position.unmake_null()
        return found

    def _captures_first(self) -> list[int]:
        return sorted(legal_moves(self.position), key=self.position.victim, reverse=True)

    def _probe(self, move: int, depth: int, alpha: int, beta: int) -> int:
        limit = self.position.nodes + _MOST_NODES
        self._search.start(move, depth, alpha, beta)
        if not self._search.run(limit):
            raise RunawayError
        return self._search.score()
