"""A line, by our own engine, in which the solver has just one good move at each turn."""

from typing import NamedTuple

import chess

from app.engine.core import MATE_BOUND
from tools.puzzles.ideas import ending_of
from tools.puzzles.scout import Scout, bar_below
from tools.puzzles.solution import LONGEST_SOLUTION

WINNING = 110  # centipawns
SOLVER = 1500  # the rating for whose odds the model is asked

_LIKELY_REPLY = 0.15
_AS_GOOD = 7  # points of win% by which a natural reply may fall short of the best


class Terms(NamedTuple):
    """`WINNING` and `gap` are far below what the judge asks, since its deeper search gives higher scores."""

    is_ending: bool
    gap: int  # points of win%
    playing_depth: int
    glance_depth: int
    line_depth: int


_TERMS = {
    "": Terms(False, 26, 3, 7, 7),
    "rookEndgame": Terms(True, 24, 4, 7, 8),
    "pawnEndgame": Terms(True, 20, 5, 9, 11),
}


def terms_for(board: chess.Board) -> Terms:
    return _TERMS[ending_of(board)]


def only_moves(scout: Scout, move: int, terms: Terms, plies: int = LONGEST_SOLUTION) -> list[int]:
    """The other side's move and the line that follows. Empty if it leaves no single winning answer."""
    answer, score = scout.answer(move, terms.line_depth - 1)
    if not answer or score < WINNING:
        return []
    scout.make(move)
    line = []
    if scout.mates(answer):
        line = [move, answer]
    elif not scout.has_rival(answer, terms.line_depth - 2, bar_below(score, terms.gap)):
        line = [move, answer, *(_after(scout, answer, terms, plies - 2) if plies > 2 else ())]
    scout.unmake()
    return line


def _after(scout: Scout, answer: int, terms: Terms, plies: int) -> list[int]:
    """The best reply may give up at once, and leave many ways to win. Then the natural ones are tried."""
    best, score = scout.answer(answer, terms.line_depth)
    if not best:
        return []
    scout.make(answer)
    line = only_moves(scout, best, terms, plies)
    if not line and score > -MATE_BOUND:
        bar = max(bar_below(score, _AS_GOOD), -MATE_BOUND)
        likely = [
            reply for reply, odds in scout.odds(SOLVER).items() if odds >= _LIKELY_REPLY and reply != best
        ]
        for reply in likely:
            if not line and scout.exceeds(reply, terms.line_depth, bar):
                line = only_moves(scout, reply, terms, plies)
    scout.unmake()
    return line
