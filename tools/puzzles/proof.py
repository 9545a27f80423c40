"""Stockfish's check of a line that our own engine has drafted. Only close calls get its full search."""

import chess
from chess.engine import Cp

from app.core.positions import after
from app.core.scores import win_percent
from app.uci.interface import Engine, Limit
from tools.puzzles.drafts import trimmed
from tools.puzzles.ideas import ending_of
from tools.puzzles.solution import GAP, GLANCE, MINING_GAP, NODES, SWING, Solution, Verdict, judge

_QUICK = Limit(nodes=6_000)
_HOPELESS, _BEYOND_DOUBT = 33, 49  # gaps, after the quick search

# In an ending a longer search raises the score of every win: the best move's, and that of any second one.
_FEW_MEN = 14
_HOPELESS_IN_ENDINGS = 16
_DRAWN = Cp(20)


async def proven(engine: Engine, board: chess.Board, draft: list[chess.Move]) -> Solution | None:
    """As much of the draft, mistake first, as stands and makes a puzzle."""
    position, verdicts = after(board, draft[:1]), list[Verdict]()
    is_defence = len(draft) == 2 and ending_of(position) != "pawnEndgame"  # it needs no mistake before it
    proved = 0
    for index in range(1, len(draft), 2):
        if not after(position, [draft[index]]).is_checkmate():
            if (verdict := await _only_move(engine, position, draft[index])) is None:
                break
            verdicts.append(verdict)
        position, proved = after(position, draft[index : index + 2]), index + 1
    line = draft[:proved] if is_defence else trimmed(board, draft[:proved])
    if not line:
        return None
    verdicts = verdicts[: len(line) // 2]
    chances = win_percent(verdicts[0].best.score.relative)
    if verdicts[-1].best.score.is_mate() and not after(board, line).is_checkmate():
        return None  # with a mate on the board, a line that stops short of it would mislead
    before = win_percent((await engine.search(board, GLANCE)).lines[0].score.relative)
    if not is_defence and before - (100 - chances) < SWING:
        return None
    return Solution(tuple(line), min(verdict.gap for verdict in verdicts), chances)


async def _only_move(engine: Engine, board: chess.Board, move: chess.Move) -> Verdict | None:
    is_ending = board.occupied.bit_count() <= _FEW_MEN
    verdict = await judge(engine, board, _QUICK)
    if verdict.best.moves[0] != move or verdict.gap < (_HOPELESS_IN_ENDINGS if is_ending else _HOPELESS):
        return None
    if verdict.is_clear(_BEYOND_DOUBT) and (verdict.best.score.is_mate() or not is_ending):
        return verdict
    verdict = await judge(engine, board, Limit(nodes=NODES))
    gap = GAP if ending_of(board) == "pawnEndgame" and verdict.second <= _DRAWN else MINING_GAP + 1
    return verdict if verdict.best.moves[0] == move and verdict.is_clear(gap) else None
