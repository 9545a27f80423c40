"""Stockfish's check of a draft. A quick pass drops most, and only what is left gets the full search."""

from typing import NamedTuple

import chess
from chess.engine import Cp

from app.core.positions import after
from app.core.scores import win_percent
from app.train.puzzle import Puzzle
from app.uci.interface import Engine, Limit
from tools.puzzles.drafts import Draft
from tools.puzzles.ideas import ending_of
from tools.puzzles.kinds import FOR_STRONG_PLAYERS
from tools.puzzles.lines import held, trimmed
from tools.puzzles.solution import GAP, GLANCE, NODES, SWING, Solution, Verdict, judge

_QUICK = Limit(nodes=4_000)
_FULL, _DEEP = Limit(nodes=NODES), Limit(nodes=4 * NODES)
_FEW_MEN = 12  # with no more, a second way to win may show only after a long search
_LOST, _DRAWN = Cp(-150), Cp(20)
_WON = Cp(350)  # a smaller lead may turn out to be a perpetual check
_FEEBLE_REPLY = 16  # points of win% that it hands the solver

# Gaps after the quick search. Most grow with a longer one.
_PROMISING, _POSSIBLE, _LIKELY, _BEYOND_DOUBT = 15, 23, 40, 52
_ENOUGH = GAP + 2  # after the full search
_STILL_CLEAR = 30  # after the deep one


class Proof(NamedTuple):
    """Without a solution, the draft `is_close` if its first move was the best by a fair margin."""

    solution: Solution | None
    is_close: bool


async def prove(engine: Engine, draft: Draft, *, is_scarce: bool) -> Proof:
    """As much of the draft as stands. A scarce kind gets the full search even where it will probably fail."""
    board, line = after(draft.board, ()), draft.line
    cut = held if draft.is_defence else trimmed
    verdicts, is_close = list[Verdict](), False
    for position, move in _decisions(board, line):
        verdict = await judge(engine, position, _QUICK)
        gap = verdict.gap if verdict.best.moves[0] == move and _chances(verdict) > 55 else 0
        is_close = is_close or gap >= _PROMISING
        if gap < (_POSSIBLE if is_scarce else _LIKELY):
            line = cut(board, line[: 2 * len(verdicts)])
            break
        verdicts.append(verdict)
    for index, (position, move) in enumerate(_decisions(board, line)):
        verdicts[index] = await _settled(engine, position, move, verdicts[index])
        gift = _chances(verdicts[index]) - _chances(verdicts[max(0, index - 1)])
        if not _stands(position, move, verdicts[index]) or gift > _FEEBLE_REPLY:
            line = cut(board, line[: 2 * index])
            break
    verdicts = verdicts[: len(line) // 2]
    # With a mate on the board, a line that stops short of it would mislead.
    if not line or (verdicts[-1].best.score.is_mate() and not after(board, line).is_checkmate()):
        return Proof(None, is_close)
    before = win_percent((await engine.search(board, GLANCE)).lines[0].score.relative)
    if not draft.is_defence and before - (100 - _chances(verdicts[0])) < SWING:
        return Proof(None, is_close)
    return Proof(Solution(tuple(line), min(verdict.gap for verdict in verdicts), _chances(verdicts[0])), True)


def is_for_strong_players(puzzle: Puzzle) -> bool:
    return puzzle.rating >= min(FOR_STRONG_PLAYERS.values())


async def stands_deeper(engine: Engine, puzzle: Puzzle) -> bool:
    """What is hard for a person is hard for a short search too, so a hard puzzle gets a second look."""
    return not is_for_strong_players(puzzle) or await narrowest_gap(engine, puzzle, _DEEP) >= _STILL_CLEAR


async def narrowest_gap(engine: Engine, puzzle: Puzzle, limit: Limit) -> float:
    """The least that a solver's move beats the second best by; 0 if one is not best, or does not win."""
    gaps = [100.0]
    for position, move in _decisions(puzzle.board(), list(puzzle.line())):
        verdict = await judge(engine, position, limit)
        gaps.append(verdict.gap if verdict.best.moves[0] == move and verdict.is_clear(0) else 0)
    return min(gaps)


async def _settled(engine: Engine, board: chess.Board, move: chess.Move, quick: Verdict) -> Verdict:
    """The verdict after as long a search as it takes to trust it."""
    has_few_men = board.occupied.bit_count() <= _FEW_MEN
    if not has_few_men and quick.is_clear(_BEYOND_DOUBT) and quick.best.score.relative >= _WON:
        return quick
    verdict = await judge(engine, board, _FULL)
    if has_few_men and verdict.second > _LOST and _stands(board, move, verdict):
        return await judge(engine, board, _DEEP)
    return verdict


def _decisions(board: chess.Board, line: list[chess.Move]) -> list[tuple[chess.Board, chess.Move]]:
    """The solver's moves, but for a mate, which need not be the only one."""
    end = len(line) - after(board, line).is_checkmate()
    return [(after(board, line[:index]), line[index]) for index in range(1, end, 2)]


def _chances(verdict: Verdict) -> float:
    return win_percent(verdict.best.score.relative)


def _stands(board: chess.Board, move: chess.Move, verdict: Verdict) -> bool:
    is_win_or_draw = ending_of(board) == "pawnEndgame" and verdict.second <= _DRAWN
    return verdict.best.moves[0] == move and verdict.is_clear(GAP if is_win_or_draw else _ENOUGH)
