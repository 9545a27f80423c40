"""Drafts of puzzles: the model of human play moves for both sides, and our own engine looks for its mistakes.

All of it runs on one position of the compiled core, since nearly every move that is tried comes to nothing.
"""

import random
from collections.abc import Iterator

import chess
from chess.engine import Cp

from app.core.scores import win_percent
from app.engine.core import INFINITE, MATE, Search, legal_moves
from app.engine.notation import set_up, to_move
from app.human.model import WEIGHTS, Model
from app.motifs.material import lead
from tools.puzzles.ideas import ending_of, is_defensive
from tools.puzzles.solution import LONGEST_SOLUTION, MINING_GAP, SWING

_PLIES = 24  # played on from each start
_OWN_PLIES = 1  # before any mistake counts
_TEMPTING = 0.003  # the least odds of a mistake
_PLAIN_LOSS = 200
_WINNING = 260  # centipawns; more than the judge asks, since our engine sees less
_DECIDED = 850
# The mistakes of a side that is ahead make puzzles eight times as often, for then no second move will do.
_AHEAD, _EVEN = 90, -30
_PLAYING_DEPTH, _GLANCE_DEPTH, _LINE_DEPTH = 3, 6, 8
_DEEPER = {"pawnEndgame": 7, "rookEndgame": 1}  # plies are cheap there, and the point lies further off
_MOST_NODES = 60_000  # between two calls of `prepare`
_BARS = range(-900, 300, 10)


class _TooLongError(Exception):
    """A search has run away."""


class Drafter:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._search = Search(8)
        self._position = self._search.position
        self._model = Model(WEIGHTS.read_bytes(), self._position)
        self._deeper = 0

    def drafts(self, start: chess.Board, rating: int) -> Iterator[tuple[str, list[chess.Move]]]:
        """Each one's FEN and line, mistake first."""
        try:
            yield from self._play_on(start.copy(stack=False), rating)
        except _TooLongError:
            return

    def _play_on(self, board: chess.Board, rating: int) -> Iterator[tuple[str, list[chess.Move]]]:
        set_up(self._position, board)
        theirs = ours = taken = 0
        refutations = set[int]()  # one tactic often punishes many moves, for many turns
        for ply in range(_PLIES):
            self._deeper = _DEEPER.get(ending_of(board), 0)
            self._model.look(theirs, ours, taken, board.ply())
            odds = self._model.odds(rating)
            tempting = [move for move in odds if odds[move] >= _TEMPTING]
            tempting.sort(key=lambda move: self._rng.expovariate(odds[move]))
            self._search.prepare()
            chosen, standing = self._sound_move(tempting)
            least = _EVEN if ending_of(board) == "pawnEndgame" else _AHEAD
            if not chosen or not least <= abs(standing) <= _DECIDED:
                return
            for move in tempting if ply >= _OWN_PLIES and standing >= least else ():
                if self._is_a_hidden_mistake(move):
                    line = self._only_moves(move, standing, refutations)
                    if moves := trimmed(board, [to_move(each, chess960=False) for each in line]):
                        yield board.fen(), moves
            theirs, ours, taken = chosen, theirs, self._position.victim(chosen)
            self._position.make(chosen)
            board.push(to_move(chosen, chess960=False))

    def _sound_move(self, tempting: list[int]) -> tuple[int, int]:
        """The first that is not clearly losing, or else the best of a few, with its score."""
        scores = {}
        for move in tempting[:3]:
            scores[move] = self._score(move, _PLAYING_DEPTH + self._deeper)
            if scores[move] > -_WINNING:
                break
        return max(scores.items(), key=lambda entry: entry[1], default=(0, 0))

    def _is_a_hidden_mistake(self, move: int) -> bool:
        """It loses, and not just to the captures that anyone sees."""
        self._search.prepare()
        return self._exceeds(move, 1, -_PLAIN_LOSS) and not self._exceeds(
            move, _GLANCE_DEPTH + self._deeper, -_WINNING
        )

    def _only_moves(self, mistake: int, standing: int, refutations: set[int]) -> list[int]:
        """The mistake, and the play that follows for as long as the solver has just one good move."""
        position, line, reply = self._position, list[int](), mistake
        while len(line) < LONGEST_SOLUTION:
            self._search.prepare()
            depth = _LINE_DEPTH + self._deeper - (1 if line else 2)
            score = -self._score(reply, depth)
            found = self._search.line()
            chances = win_percent(Cp(score))
            if len(found) < 2 or score < _WINNING:
                break
            if not line:
                if found[1] in refutations or win_percent(Cp(standing)) - (100 - chances) < SWING:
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
        bar = next((bar for bar in reversed(_BARS) if chances - win_percent(Cp(bar)) >= MINING_GAP), -MATE)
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
    """Up to where the point is made: a mate, material won for good, or the move that keeps it. Else empty."""
    if len(line) < 4:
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
            return line[:index]
        is_ahead = lead(board, solver) >= max(0, at_first + 2)
        if board.turn != solver and has_choice and (is_technical or (is_ahead and (takes or keeps))):
            end = index
    return line[:end] if end >= 4 else []
