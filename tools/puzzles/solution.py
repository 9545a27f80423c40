"""What makes a mistake a puzzle: one clear winning line. The thresholds are Lichess's."""

from dataclasses import dataclass, replace

import chess
from chess.engine import Mate, Score

from app.core.positions import after
from app.core.scores import win_percent
from app.motifs.material import lead
from app.motifs.safety import threatened_loss
from app.uci.interface import Engine, Limit, Line

SWING = 30  # points of win% that the mistake must give away
WINNING_CENTIPAWNS = 200
GAP = 35  # points by which each solver's move must beat the second best

# Mining asks for more than `GAP`, so that a line still clears it when searched for longer.
MINING_GAP = 39
NODES = 40_000
LONGEST_SOLUTION = 11  # plies

GLANCE = Limit(nodes=2_000)
_REPLY = Limit(nodes=1_000)
_AS_GOOD = 8  # points of win%: short of a mistake, in a position that is lost either way


@dataclass(frozen=True)
class Verdict:
    """The best line in a position, and the score of the second best."""

    best: Line
    second: Score

    @property
    def gap(self) -> float:
        return win_percent(self.best.score.relative) - win_percent(self.second)

    def is_clear(self, gap: float) -> bool:
        return self.gap >= gap and self.best.score.relative.score(mate_score=100_000) >= WINNING_CENTIPAWNS


async def judge(engine: Engine, board: chess.Board, limit: Limit) -> Verdict:
    best, *others = (await engine.search(board, limit, lines=2)).lines
    return Verdict(best, others[0].score.relative if others else Mate(0))


@dataclass(frozen=True)
class Solution:
    moves: tuple[chess.Move, ...]
    narrowest_gap: float
    win_percent: float  # the solver's, at the start


async def find_solution(
    engine: Engine, start: chess.Board, limit: Limit, gap: float, *, longest: int = LONGEST_SOLUTION
) -> Solution | None:
    """Follow only-moves from `start` to mate, or to the last one that has won material for good."""
    board = start.copy(stack=False)
    solver = board.turn
    moves: list[chess.Move] = []
    found: Solution | None = None
    narrowest, chances = 100.0, 0.0
    mate_is_next = False
    while len(moves) < longest and not board.is_game_over():
        verdict = await judge(engine, board, Limit(depth=2) if mate_is_next else limit)
        line = verdict.best.moves
        chances = chances or win_percent(verdict.best.score.relative)
        mate = verdict.best.score.relative.mate()
        if mate == 1:  # any mating move is accepted, so this one need not be the only one
            return Solution((*moves, line[0]), narrowest, chances)
        mate_is_next = mate == 2
        if mate:
            found = None  # with a mate on the board, a line that stops short of it would mislead
        if not verdict.is_clear(gap):
            break
        narrowest = min(narrowest, verdict.gap)
        takes = board.is_capture(line[0]) or line[0].promotion is not None
        has_choice = board.legal_moves.count() > 1
        board.push(line[0])
        reply = await _choose_reply(engine, board, verdict.best, limit)
        if reply is None:
            break
        board.push(reply)
        moves += [line[0], reply]
        is_ahead = lead(board, solver) >= max(0, lead(start, solver) + 2)
        if takes and has_choice and is_ahead and not mate:
            found = Solution(tuple(moves[:-1]), narrowest, chances)
        elif found and not takes and not start.is_check():
            break  # the point has been made; the rest is technique
    return found


async def confirm(
    engine: Engine, board: chess.Board, mistake: chess.Move, draft: Solution
) -> Solution | None:
    """The puzzle's whole line, mistake first, if a quick draft of its solution stands a full search."""
    before = win_percent((await engine.search(after(board, ()), GLANCE)).lines[0].score.relative)
    if before - (100 - draft.win_percent) < SWING:
        return None
    start = after(board, [mistake])
    # A mate in one needs no proof, nor to be the only one.
    limit = GLANCE if after(start, draft.moves[:1]).is_checkmate() else Limit(nodes=NODES)
    solution = await find_solution(engine, start, limit, MINING_GAP, longest=len(draft.moves))
    if solution is None or before - (100 - solution.win_percent) < SWING:
        return None
    return replace(solution, moves=(mistake, *solution.moves))


async def _choose_reply(engine: Engine, board: chess.Board, line: Line, limit: Limit) -> chess.Move | None:
    """The defence. Where a piece is lost anyway, it is sold rather than left to stand, if that is as good.

    A person would do that. It also forces the solver to take at once; a piece left standing can be taken
    at leisure, and then no one move is right.
    """
    planned = line.moves[1] if len(line.moves) > 2 else (await engine.search(board, limit)).move
    pieces = chess.scan_forward(board.occupied_co[board.turn] & ~board.pawns & ~board.kings)
    losses = {square: loss for square in pieces if (loss := threatened_loss(board, square))}
    if planned is None or not losses or line.score.is_mate():
        return planned
    sales = list(board.generate_legal_moves(chess.BB_SQUARES[max(losses, key=losses.__getitem__)]))
    if not sales or planned in sales:
        return planned
    sold, kept = [
        (await engine.search(board, _REPLY, root_moves=moves)).lines[0] for moves in (sales, [planned])
    ]
    is_as_good = win_percent(kept.score.relative) - win_percent(sold.score.relative) < _AS_GOOD
    return sold.moves[0] if is_as_good else planned
