"""Drafts of puzzles: the model of human play moves for both sides, and our own engine looks for mistakes.

Nearly every move that is tried comes to nothing, so the questions are asked in the order of their cost.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

import chess

from app.engine.core import MATE, legal_moves, target_of
from app.engine.notation import from_move, to_move
from tools.puzzles.lines import held, trimmed
from tools.puzzles.only_moves import SOLVER, WINNING, only_moves, terms_for
from tools.puzzles.scout import RunawayError, Scout, bar_below

_TEMPTING = 0.003  # the least odds of a move that is played
_HARD_TO_FIND = 0.45  # the most odds of a defence
_TRIES = 2  # one tactic often punishes many moves, for many turns
_OFFERS = 8  # moves after which the trades are tried
_BRANCHES, _VARIANTS = 9, 5

# Centipawns
_PLAIN_LOSS = 200
_DECIDED = 550
_LEVEL = 60

# A playout has so many plies to spend. A level position costs double, and a hidden mistake earns more.
_CREDIT, _BONUS, _LONGEST_PLAYOUT = 6, 3, 30


class Draft(NamedTuple):
    board: chess.Board  # with the moves that led to it
    line: list[chess.Move]  # the other side's move first
    is_defence: bool = False


class Drafter:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._scout = Scout()
        self._terms = terms_for(chess.Board())
        self._rating = SOLVER
        self._tries = Counter[int]()  # by the solver's first move

    def drafts(self, start: chess.Board, rating: int, wanted: Collection[str]) -> Iterator[Draft]:
        """Defences and in-between moves are sought only if `wanted`."""
        self._load(start, rating)
        with suppress(RunawayError):
            yield from self._play_on(wanted)

    def variants(self, draft: Draft, rating: int) -> Iterator[Draft]:
        """The same idea after other last moves. Those in which it stands out the most come first."""
        board = draft.board.copy()
        last = board.pop()
        board.pop()
        self._load(board, rating)
        with suppress(RunawayError):
            for _, path in sorted(self._settings(last, *draft.line[:2]), reverse=True)[:_VARIANTS]:
                self._scout.load(board)
                self._scout.make(path[0])
                self._scout.make(path[1])
                if variant := self._draft(path[2], is_defence=draft.is_defence):
                    yield variant

    def _load(self, board: chess.Board, rating: int) -> None:
        self._scout.load(board)
        self._terms, self._rating = terms_for(board), rating
        self._tries.clear()

    def _tempting(self) -> list[int]:
        """In the order in which they come to mind."""
        odds = self._scout.odds(self._rating)
        moves = [move for move in odds if odds[move] >= _TEMPTING]
        return sorted(moves, key=lambda move: self._rng.expovariate(odds[move]))

    def _play_on(self, wanted: Collection[str]) -> Iterator[Draft]:
        scout, credit, is_ending = self._scout, _CREDIT, self._terms.is_ending
        while credit > 0 and len(scout.made) < _LONGEST_PLAYOUT:
            tempting = self._tempting()
            chosen, standing = self._sound_move(tempting)
            if not chosen or abs(standing) > _DECIDED:
                return
            credit -= 1 if is_ending or abs(standing) >= _LEVEL else 2
            if scout.made and (
                standing > -_LEVEL if is_ending else standing > 0 and scout.faces_forcing_moves()
            ):
                mistakes = self._hidden_mistakes(tempting, standing)
                credit += _BONUS * bool(mistakes)
                yield from filter(None, map(self._tactic, mistakes))
            if scout.made and standing < -_PLAIN_LOSS and "defensiveMove" in wanted:
                yield from filter(None, (self._defence(move, -standing) for move in tempting))
            if standing < _LEVEL and "intermezzo" in wanted and not is_ending:
                for offer in tempting[:_OFFERS]:
                    scout.make(offer)
                    yield from filter(None, map(self._tactic, self._bad_trades()))
                    scout.unmake()
            scout.make(chosen)

    def _sound_move(self, tempting: list[int]) -> tuple[int, int]:
        """The first that is not clearly losing, or else the best of a few, with its score."""
        scores = {}
        for move in tempting[:3]:
            scores[move] = self._scout.score(move, self._terms.playing_depth)
            if scores[move] > -_PLAIN_LOSS:
                break
        return max(scores.items(), key=lambda entry: entry[1], default=(0, 0))

    def _hidden_mistakes(self, tempting: list[int], standing: int) -> list[int]:
        """They lose more than the captures that anyone sees, and so much that no idle answer will do."""
        scout, terms = self._scout, self._terms
        bar = min(-WINNING, bar_below(max(0, standing), terms.gap))
        return [
            move
            for move in tempting
            if scout.exceeds(move, 1, -_PLAIN_LOSS) and not scout.exceeds(move, terms.glance_depth, bar)
        ]

    def _bad_trades(self) -> list[int]:
        """Captures that would stand well if they were taken back at once, and lose to something else."""
        scout, position = self._scout, self._scout.position
        losing = [
            move
            for move in legal_moves(position)
            if position.victim(move) > chess.PAWN
            and position.attackers(position.turn ^ 1, target_of(move), position.occupied)
            and scout.exceeds(move, 1, 0)
            and not scout.exceeds(move, self._terms.glance_depth - 1, -WINNING)
        ]
        return [move for move in self._tempting() if move in losing] if losing else []

    def _tactic(self, mistake: int) -> Draft | None:
        scout = self._scout
        answer, score = scout.answer(mistake, self._terms.line_depth - 3)
        if not answer or score >= MATE - 2 or self._tries[answer] >= _TRIES:
            return None
        scout.make(mistake)
        has_rival = scout.has_rival(answer, self._terms.playing_depth, bar_below(score, self._terms.gap - 4))
        scout.unmake()
        self._tries[answer] += not has_rival
        return None if has_rival else self._draft(mistake, is_defence=False)

    def _defence(self, threat: int, standing: int) -> Draft | None:
        """After a move of the side that is losing, just one answer may hold."""
        scout = self._scout
        if scout.position.victim(threat):
            return None
        scout.make(threat)
        bar = bar_below(standing, self._terms.gap)
        holding = scout.moves_above(self._terms.playing_depth, bar, 2) if scout.is_threatened(bar) else []
        is_obscure = (
            len(holding) == 1
            and not scout.position.victim(holding[0])
            and not self._tries[holding[0]]
            and scout.odds(SOLVER)[holding[0]] < _HARD_TO_FIND
        )
        scout.unmake()
        if not is_obscure:
            return None
        self._tries[holding[0]] += 1
        return self._draft(threat, is_defence=True)

    def _draft(self, first: int, *, is_defence: bool) -> Draft | None:
        line = [to_move(move, chess960=False) for move in only_moves(self._scout, first, self._terms)]
        if len(line) <= (0 if is_defence else 2):
            return None
        board = self._scout.board()
        line = (held if is_defence else trimmed)(board, line)
        return Draft(board, line, is_defence) if line else None

    def _settings(
        self, last: chess.Move, mistake: chess.Move, answer: chess.Move
    ) -> Iterator[tuple[float, list[int]]]:
        """Three moves that lead up to `answer`, with the points of win% by which it then beats the rest."""
        scout = self._scout
        for first in self._tempting()[:_BRANCHES]:
            scout.make(first)
            for second in self._choices(last, 2):
                scout.make(second)
                for third in self._choices(mistake, 3):
                    scout.make(third)
                    if gap := self._lead_of(answer):
                        yield gap, [first, second, third]
                    scout.unmake()
                scout.unmake()
            scout.unmake()

    def _choices(self, usual: chess.Move, others: int) -> list[int]:
        tempting = self._tempting()
        same = [move for move in tempting if to_move(move, chess960=False) == usual]
        return same + [move for move in tempting if move not in same][:others]

    def _lead_of(self, answer: chess.Move) -> float:
        """0 unless it is legal, wins, and is the only move that does."""
        scout, depth = self._scout, self._terms.line_depth - 2
        try:
            move = from_move(scout.position, answer, chess960=False)
        except ValueError:
            return 0
        if not scout.exceeds(move, depth, WINNING):
            return 0
        score, gap = scout.score(move, depth), self._terms.gap
        while gap < 60 and not scout.has_rival(move, depth - 1, bar_below(score, gap)):
            gap += 6
        return gap + self._rng.random() if gap > self._terms.gap else 0
