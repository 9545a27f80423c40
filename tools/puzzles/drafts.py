"""Drafts of puzzles: the model of human play moves for both sides, and our own engine looks for its mistakes.

All of it runs on one position of the compiled core, since nearly every move that is tried comes to nothing.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

import chess
from chess.engine import Cp

from app.core.positions import after
from app.core.scores import win_percent
from app.engine.core import INFINITE, MATE, Search, legal_moves
from app.engine.notation import set_up, to_move
from app.human.model import WEIGHTS, Model
from app.motifs.material import lead
from tools.puzzles.ideas import ending_of, is_defensive
from tools.puzzles.solution import LONGEST_SOLUTION, SWING

_PLIES = 24  # played on from each start
_OWN_PLIES = 1  # before any mistake counts
_TEMPTING = 0.003  # the least odds of a mistake
_PLAIN_LOSS = 200
_PLAIN_LOSS = 200  # centipawns
_HARD_TO_FIND = 0.6  # the most odds of a defence
_DECIDED = 850
_MOST_NODES = 60_000  # between two calls of `prepare`
_BARS = range(-900, 300, 10)


class _Terms(NamedTuple):
    """A mistake starts from `ahead` centipawns or more, and leaves the solver `winning`, by `gap` points.

    The judge asks for more, but its scores run higher than our engine's, most of all in endings.
    """

    ahead: int
    winning: int
    gap: int
    playing_depth: int
    glance_depth: int
    line_depth: int


# The mistakes of a side that is ahead make puzzles eight times as often, for then no second move will do.
_TERMS = {
    "": _Terms(90, 240, 34, 3, 6, 8),
    "rookEndgame": _Terms(-30, 240, 30, 4, 7, 9),
    "pawnEndgame": _Terms(-60, 200, 18, 7, 10, 13),
}


class _TooLongError(Exception):
    """A search has run away."""


class Drafter:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._search = Search(8)
        self._position = self._search.position
        self._model = Model(WEIGHTS.read_bytes(), self._position)
        self._terms = _TERMS[""]

    def drafts(self, start: chess.Board, rating: int) -> Iterator[tuple[str, list[chess.Move]]]:
        """Each one's FEN and line, mistake first."""
        try:
            yield from self._play_on(start.copy(stack=False), rating)
        except _TooLongError:
            return

    def _play_on(self, board: chess.Board, rating: int) -> Iterator[tuple[str, list[chess.Move]]]:
        set_up(self._position, board)
        theirs = ours = taken = 0
        earlier = ""  # the FEN before the last move
        refutations = set[int]()  # one tactic often punishes many moves, for many turns
        for ply in range(_PLIES):
            self._terms = _TERMS[ending_of(board)]
            self._model.look(theirs, ours, taken, board.ply())
            odds = self._model.odds(rating)
            tempting = [move for move in odds if odds[move] >= _TEMPTING]
            tempting.sort(key=lambda move: self._rng.expovariate(odds[move]))
            self._search.prepare()
            chosen, standing = self._sound_move(tempting)
            least = self._terms.ahead
            if not chosen or not least <= abs(standing) <= _DECIDED:
                return
            if earlier and odds[chosen] < _HARD_TO_FIND and self._is_a_lone_defence(board, chosen, standing):
                yield earlier, [board.peek(), to_move(chosen, chess960=False)]
            for move in tempting if ply >= _OWN_PLIES and standing >= least else ():
                if self._is_a_hidden_mistake(move):
                    line = self._only_moves(move, standing, refutations)
                    if moves := trimmed(board, [to_move(each, chess960=False) for each in line]):
                        yield board.fen(), moves
            theirs, ours, taken = chosen, theirs, self._position.victim(chosen)
            self._position.make(chosen)
            earlier = board.fen() if standing <= -_PLAIN_LOSS else ""
            board.push(to_move(chosen, chess960=False))

    def _sound_move(self, tempting: list[int]) -> tuple[int, int]:
        """The first that is not clearly losing, or else the best of a few, with its score."""
        scores = {}
        for move in tempting[:3]:
            scores[move] = self._score(move, self._terms.playing_depth)
            if scores[move] > -self._terms.winning:
                break
        return max(scores.items(), key=lambda entry: entry[1], default=(0, 0))

    def _is_a_lone_defence(self, board: chess.Board, move: int, standing: int) -> bool:
        """The mover is winning, and every other move lets that go."""
        return (
            standing >= self._terms.winning
            and ending_of(board) != "pawnEndgame"
            and is_defensive(board, to_move(move, chess960=False))
            and self._is_only(move, self._terms.glance_depth - 1, win_percent(Cp(standing)))
        )

    def _is_a_hidden_mistake(self, move: int) -> bool:
        """It loses, and not just to the captures that anyone sees."""
        self._search.prepare()
        return self._exceeds(move, 1, -_PLAIN_LOSS) and not self._exceeds(
            move, self._terms.glance_depth, -self._terms.winning
        )

    def _only_moves(self, mistake: int, standing: int, refutations: set[int]) -> list[int]:
        """The mistake, and the play that follows for as long as the solver has just one good move."""
        position, line, reply = self._position, list[int](), mistake
        while len(line) < LONGEST_SOLUTION:
            self._search.prepare()
            depth = self._terms.line_depth - (1 if line else 2)
            score = -self._score(reply, depth)
            found = self._search.line()
            chances = win_percent(Cp(score))
            if len(found) < 2 or score < self._terms.winning:
                break
            if not line:
                if found[1] in refutations or win_percent(Cp(standing)) - (100 - chances) < min(
                    SWING, self._terms.gap
                ):
                    break
                refutations.add(found[1])
            position.make(reply)
            mates = score >= MATE - 2
            if not (mates or self._is_only(found[1], depth - 2, chances)):
                position.unmake(reply)
                break
            line += found[:2]
            self._score(found[1], depth)
            defence = self._search.line()[1:2]
            position.make(found[1])
            if not defence:
                break
            reply = defence[0]
        for move in reversed(line):
            position.unmake(move)
        return line

    def _is_only(self, best: int, depth: int, chances: float) -> bool:
        bar = next(
            (bar for bar in reversed(_BARS) if chances - win_percent(Cp(bar)) >= self._terms.gap), -MATE
        )
        self._search.prepare()
        others = [move for move in legal_moves(self._position) if move != best]
        others.sort(key=self._position.victim, reverse=True)
        return not any(self._exceeds(move, depth, bar) for move in others)

    def _score(self, move: int, depth: int) -> int:
        for shallower in range(2 - depth % 2, depth, 2):  # it fills the table with good moves to try first
            self._probe(move, shallower, -INFINITE, INFINITE)
        return self._probe(move, depth, -INFINITE, INFINITE)

    def _exceeds(self, move: int, depth: int, bar: int) -> bool:
        return self._probe(move, depth, bar, bar + 1) > bar

    def _probe(self, move: int, depth: int, alpha: int, beta: int) -> int:
        self._search.start(move, depth, alpha, beta)
        if not self._search.run(_MOST_NODES):
            raise _TooLongError
        return self._search.score()


def trimmed(before: chess.Board, line: list[chess.Move]) -> list[chess.Move]:
    """Up to where the point is made: a mate, material won for good, or the move that keeps it. Else empty.

    One move is enough only in a pawn ending, where the rest is seldom forced.
    """
    if not line:
        return []
    board, solver = before.copy(stack=False), not before.turn
    board.push(line[0])
    at_first, is_technical = lead(board, solver), ending_of(board) == "pawnEndgame"
    end = 0
    for index, move in enumerate(line[1:], 2):
        takes, has_choice = board.is_capture(move) or move.promotion, board.legal_moves.count() > 1
        keeps = board.turn == solver and not takes and is_defensive(board, move)
        board.push(move)
        if board.is_checkmate():
            return line[:index] if index >= 4 else []
        is_ahead = lead(board, solver) >= max(0, at_first + 2)
        if board.turn != solver and has_choice and (is_technical or (is_ahead and (takes or keeps))):
            end = index
    is_enough = end >= 4 or (end and is_technical and not after(before, line[:1]).is_capture(line[1]))
    return line[:end] if is_enough else []
